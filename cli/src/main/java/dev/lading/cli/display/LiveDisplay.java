package dev.lading.cli.display;

import dev.lading.applier.rollout.Event;
import dev.lading.applier.status.Progress;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.LiveArea;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import dev.lading.cli.terminal.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run on a terminal: a bar, the run levels and the blockers, redrawn in place. */
final class LiveDisplay implements RunDisplay {
    private final Terminal terminal;

    private final LiveArea area;
    private volatile Instant began = Instant.now();
    private volatile @Nullable Progress progress;

    LiveDisplay(Terminal terminal) {
        this.terminal = terminal;
        this.area = new LiveArea(terminal, this::frame);
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Started) {
            began = Instant.now();
        }
        switch (event) {
            case Event.Progressed(var latest) -> progress = latest;
            case Event.Finished(var outcome) -> {
                area.close();
                Progress last = outcome.progress();
                terminal.print(ProgressLines.overview(last, elapsed(), terminal.columns()));
                terminal.print(RunLines.closing(outcome, terminal.columns()));
            }
            default -> {
                List<Line> lasting = RunLines.lasting(event, terminal.columns());
                if (!lasting.isEmpty()) {
                    area.print(lasting);
                }
            }
        }
    }

    @Override
    public void close() {
        area.close();
    }

    private List<Line> frame(Window room) {
        Progress latest = progress;
        return latest == null
                ? List.of(Line.of(Style.DIM, "Comparing with the cluster… " + Text.seconds(elapsed())))
                : ProgressLines.frame(latest, elapsed(), Instant.now(), room);
    }

    private Duration elapsed() {
        return Duration.between(began, Instant.now());
    }
}
