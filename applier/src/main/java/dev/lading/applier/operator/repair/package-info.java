/** Holds a completed release in place: it watches each object, repairs drift and reports health. */
@NullMarked
package dev.lading.applier.operator.repair;

import org.jspecify.annotations.NullMarked;
