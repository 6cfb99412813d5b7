package dev.lading.cli.display;

import dev.lading.applier.rollout.Event;
import dev.lading.cli.terminal.Terminal;
import java.util.function.Consumer;

/** Shows a run's events. It must be closed before anything else is printed. */
public interface RunDisplay extends Consumer<Event>, AutoCloseable {
    /** JSON events if asked for; else a live picture on a terminal, and a line for each change in a pipe. */
    static RunDisplay on(Terminal terminal, boolean json) {
        if (json) {
            return event -> EventJson.of(event).ifPresent(terminal::printJsonLine);
        }
        return terminal.window().isPresent() ? new LiveDisplay(terminal) : new PlainDisplay(terminal);
    }

    @Override
    default void close() {}
}
