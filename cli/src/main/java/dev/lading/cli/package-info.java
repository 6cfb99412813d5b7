/** The lading command: its subcommands and their display. */
@NullMarked
package dev.lading.cli;

import org.jspecify.annotations.NullMarked;
