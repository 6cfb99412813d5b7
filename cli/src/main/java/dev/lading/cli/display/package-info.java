/** Plans, runs and status as lines for people and as JSON. */
@NullMarked
package dev.lading.cli.display;

import org.jspecify.annotations.NullMarked;
