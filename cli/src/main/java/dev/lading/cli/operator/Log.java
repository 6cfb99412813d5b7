package dev.lading.cli.operator;

import dev.lading.applier.operator.runtime.LogEntry;
import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.Json;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** An operator's log: one line for each entry, as {@code key=value} pairs or as JSON. */
record Log(Terminal terminal, boolean json) implements Consumer<LogEntry> {
    @Override
    public void accept(LogEntry entry) {
        String time = entry.time().truncatedTo(ChronoUnit.MILLIS).toString();
        String level = entry.warning() ? "warn" : "info";
        if (json) {
            terminal.printJsonLine(Json.object()
                    .put("time", time)
                    .put("level", level)
                    .put("reason", entry.reason())
                    .put("msg", entry.message()));
        } else {
            terminal.print("time=" + time + " level=" + level + " reason=" + entry.reason() + " msg="
                    + Json.MAPPER.writeValueAsString(entry.message()));
        }
    }
}
