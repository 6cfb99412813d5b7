/** Reads a payload from a directory, a file, an archive or a stream. */
@NullMarked
package dev.lading.payload.read;

import org.jspecify.annotations.NullMarked;
