/** The commands that run an operator and ask things of one. */
@NullMarked
package dev.lading.cli.operator;

import org.jspecify.annotations.NullMarked;
