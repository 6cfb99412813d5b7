/** The commands that look at a payload without a cluster. */
@NullMarked
package dev.lading.cli.offline;

import org.jspecify.annotations.NullMarked;
