/** The image format: references, manifests, layers, and images on disk. */
@NullMarked
package dev.lading.registry.image;

import org.jspecify.annotations.NullMarked;
