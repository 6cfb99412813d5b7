package dev.lading.cli.terminal;

import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The last lines of a terminal, redrawn in place until it is closed. */
public final class LiveArea implements AutoCloseable {
    private static final long FRAME_MILLIS = 100;

    // With wrapping off, a line takes one row even where its characters are wider than they were counted.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";
    private static final String CLEAR_ROW = "\033[2K";
    private static final String CLEAR_BELOW = "\033[J";

    private final Terminal terminal;
    private final Function<Window, List<Line>> frame;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());
    private List<String> drawn = List.of();
    private boolean closed;

    /** The terminal must have a window. {@code frame} is told how much room it has, and is cut to that. */
    public LiveArea(Terminal terminal, Function<Window, List<Line>> frame) {
        this.terminal = terminal;
        this.frame = frame;
        var _ = timer.scheduleWithFixedDelay(this::draw, FRAME_MILLIS, FRAME_MILLIS, TimeUnit.MILLISECONDS);
        var _ = timer.scheduleWithFixedDelay(terminal::measureAgain, 1, 1, TimeUnit.SECONDS);
    }

    /** Prints lines that stay, above the area. */
    public synchronized void print(List<Line> lines) {
        replaceWith(List.of());
        terminal.print(lines);
    }

    /** Erases the area. */
    @Override
    public synchronized void close() {
        closed = true;
        timer.shutdown();
        replaceWith(List.of());
    }

    private synchronized void draw() {
        if (closed) {
            return;
        }
        Window whole = terminal.window().orElseThrow();
        // The cursor needs a row of its own, or the first would scroll out of reach.
        Window room = new Window(whole.columns(), Math.max(1, whole.rows() - 1));
        replaceWith(frame.apply(room).stream()
                .limit(room.rows())
                .map(line -> line.clipped(room.columns()).render(terminal.coloured()))
                .toList());
    }

    private void replaceWith(List<String> rows) {
        if (rows.equals(drawn)) {
            return;
        }
        int spare = Math.max(0, drawn.size() - rows.size());
        StringBuilder text = new StringBuilder("\r").append(up(drawn.size())).append(WRAP_OFF);
        rows.forEach(row -> text.append(CLEAR_ROW).append(row).append('\n'));
        // Row by row: cleared from its top corner, a screen is copied to the scrollback by tmux.
        text.repeat(CLEAR_ROW + "\n", spare).append(CLEAR_BELOW).append(up(spare));
        terminal.write(text.append(WRAP_ON).toString());
        drawn = rows;
    }

    private static String up(int rows) {
        return rows == 0 ? "" : "\033[" + rows + "A";
    }
}
