/** The vocabulary of a release payload: manifests as JSON trees, their identity and their place. */
@NullMarked
package dev.lading.payload;

import org.jspecify.annotations.NullMarked;
