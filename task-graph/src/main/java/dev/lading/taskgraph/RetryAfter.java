package dev.lading.taskgraph;

import java.time.Duration;

/** An exception that says how long to wait at least before the next attempt. */
public interface RetryAfter {
    Duration retryAfter();
}
