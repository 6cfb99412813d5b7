/** A rehearsal of the common commands, from which the JVM's start-up cache is built. */
@NullMarked
package dev.lading.cli.warmup;

import org.jspecify.annotations.NullMarked;
