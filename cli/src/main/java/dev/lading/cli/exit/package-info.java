/** How a command ends: its exit code, and the words for a failure. */
@NullMarked
package dev.lading.cli.exit;

import org.jspecify.annotations.NullMarked;
