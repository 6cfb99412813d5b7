/** The order of a rollout, as a pure function from targets to a task graph. */
@NullMarked
package dev.lading.applier.order;

import org.jspecify.annotations.NullMarked;
