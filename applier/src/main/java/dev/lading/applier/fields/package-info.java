/** Field-level comparison of objects, their ownership entries and their schemas. */
@NullMarked
package dev.lading.applier.fields;

import org.jspecify.annotations.NullMarked;
