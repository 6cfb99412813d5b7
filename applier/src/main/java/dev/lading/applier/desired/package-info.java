/** Turns a payload into the objects that a cluster should hold. Nothing here talks to a cluster. */
@NullMarked
package dev.lading.applier.desired;

import org.jspecify.annotations.NullMarked;
