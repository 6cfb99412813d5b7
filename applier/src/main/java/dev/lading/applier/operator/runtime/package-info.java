/** What every part of an operator shares: its settings, its reporting, and the means to wait, watch and retry. */
@NullMarked
package dev.lading.applier.operator.runtime;

import org.jspecify.annotations.NullMarked;
