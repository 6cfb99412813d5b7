/** The writes that bring one object to what the plan says. Each can be cut short and run again. */
@NullMarked
package dev.lading.applier.write;

import org.jspecify.annotations.NullMarked;
