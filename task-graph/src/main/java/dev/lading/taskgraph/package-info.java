/** A graph of tasks with hard and preferred edges, and a runner that works through it in parallel. */
@NullMarked
package dev.lading.taskgraph;

import org.jspecify.annotations.NullMarked;
