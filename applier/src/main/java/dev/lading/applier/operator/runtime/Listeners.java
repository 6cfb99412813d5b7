package dev.lading.applier.operator.runtime;

import dev.lading.applier.rollout.Event;
import java.util.function.Consumer;

/** Who hears from an operator. Each is called by one thread at a time. */
public record Listeners(Consumer<Event> rollouts, Consumer<OperatorEvent> operator, Consumer<LogEntry> log) {}
