/** Times Lading beside kubectl and Helm, on the same objects and a fresh server each. */
@NullMarked
package dev.lading.bench;

import org.jspecify.annotations.NullMarked;
