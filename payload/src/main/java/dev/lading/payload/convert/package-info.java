/** Rewrites manifests into the API version and shape that a server accepts, keeping their meaning. */
@NullMarked
package dev.lading.payload.convert;

import org.jspecify.annotations.NullMarked;
