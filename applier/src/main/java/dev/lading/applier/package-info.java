/** Lading as a library. Start at {@link dev.lading.applier.Lading}. */
@NullMarked
package dev.lading.applier;

import org.jspecify.annotations.NullMarked;
