/** The commands that run a control plane on this machine. */
@NullMarked
package dev.lading.cli.local;

import org.jspecify.annotations.NullMarked;
