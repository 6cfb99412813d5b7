/** The commands that publish releases. */
@NullMarked
package dev.lading.cli.publish;

import org.jspecify.annotations.NullMarked;
