/** Turns a run's events into Prometheus series, and serves them beside the health probes. */
@NullMarked
package dev.lading.applier.metrics;

import org.jspecify.annotations.NullMarked;
