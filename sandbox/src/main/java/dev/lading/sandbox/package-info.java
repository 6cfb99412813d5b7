/** A real Kubernetes control plane on loopback, for the demo, tests and benchmarks. */
@NullMarked
package dev.lading.sandbox;

import org.jspecify.annotations.NullMarked;
