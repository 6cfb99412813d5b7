/** What a command reads from and writes to, and text that is safe to show there. */
@NullMarked
package dev.lading.cli.terminal;

import org.jspecify.annotations.NullMarked;
