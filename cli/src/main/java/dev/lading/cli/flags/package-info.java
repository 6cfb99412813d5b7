/** Flags that several commands share. */
@NullMarked
package dev.lading.cli.flags;

import org.jspecify.annotations.NullMarked;
