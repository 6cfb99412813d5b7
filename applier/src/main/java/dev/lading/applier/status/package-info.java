/** The ClusterVersion as a value, and the pure transitions that record a rollout in it. */
@NullMarked
package dev.lading.applier.status;

import org.jspecify.annotations.NullMarked;
