package dev.lading.applier.operator.runtime;

import java.time.Instant;

/**
 * A line of an operator's log. Its text is redacted.
 *
 * @param reason a stable CamelCase word
 */
public record LogEntry(Instant time, boolean warning, String reason, String message) {}
