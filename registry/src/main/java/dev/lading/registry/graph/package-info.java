/** Cincinnati update graphs: fetching, walking and writing them. */
@NullMarked
package dev.lading.registry.graph;

import org.jspecify.annotations.NullMarked;
