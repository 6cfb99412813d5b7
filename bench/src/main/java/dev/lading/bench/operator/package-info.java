/** Measures a running operator: how fast it repairs and takes over, and what it costs at rest. */
@NullMarked
package dev.lading.bench.operator;

import org.jspecify.annotations.NullMarked;
