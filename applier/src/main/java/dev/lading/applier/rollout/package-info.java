/** Carries a plan out: runs its graph, waits for health, and reports as it goes. */
@NullMarked
package dev.lading.applier.rollout;

import org.jspecify.annotations.NullMarked;
