package dev.lading.taskgraph;

import java.time.Duration;

/** A task and the time from its first start to its end, parking and backoff included. */
public record Timed<K>(K task, Duration took) {}
