/** Interrupts real Lading processes in seeded ways, and checks from outside that nothing was lost. */
@NullMarked
package dev.lading.bench.faults;

import org.jspecify.annotations.NullMarked;
