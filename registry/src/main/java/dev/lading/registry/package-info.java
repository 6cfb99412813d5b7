/** Opens a release from wherever it is kept, and publishes one. */
@NullMarked
package dev.lading.registry;

import org.jspecify.annotations.NullMarked;
