/** Turns the text of a manifest file into JSON trees, as kubectl would. */
@NullMarked
package dev.lading.payload.decode;

import org.jspecify.annotations.NullMarked;
