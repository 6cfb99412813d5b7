/** The commands that work on a release in a cluster. */
@NullMarked
package dev.lading.cli.cluster;

import org.jspecify.annotations.NullMarked;
