/** Decides which manifests of a payload belong on a cluster, and says why the others do not. */
@NullMarked
package dev.lading.payload.select;

import org.jspecify.annotations.NullMarked;
