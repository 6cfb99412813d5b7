/** Talks to a registry, and caches what it served. */
@NullMarked
package dev.lading.registry.remote;

import org.jspecify.annotations.NullMarked;
