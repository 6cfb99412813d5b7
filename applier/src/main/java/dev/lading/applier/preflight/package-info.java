/** The checks that a plan must pass before the first write. All of them run, so every problem shows at once. */
@NullMarked
package dev.lading.applier.preflight;

import org.jspecify.annotations.NullMarked;
