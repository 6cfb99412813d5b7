/** Compares what a release wants with what the cluster holds. It only reads. */
@NullMarked
package dev.lading.applier.plan;

import org.jspecify.annotations.NullMarked;
