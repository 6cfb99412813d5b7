/** The web page, and the loopback server that gives it the user's own view of a cluster. */
@NullMarked
package dev.lading.cli.ui;

import org.jspecify.annotations.NullMarked;
