/** What a user may choose about a run. */
@NullMarked
package dev.lading.applier.options;

import org.jspecify.annotations.NullMarked;
