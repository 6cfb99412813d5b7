/** Follows an unready object or a refused request down to its root cause. */
@NullMarked
package dev.lading.applier.cause;

import org.jspecify.annotations.NullMarked;
