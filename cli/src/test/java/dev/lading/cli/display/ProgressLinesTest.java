package dev.lading.cli.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.Level;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Progress;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Window;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressLinesTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:10:00Z");

    private static Progress progress() {
        List<Level> levels = IntStream.range(0, 30)
                .mapToObj(n -> new Level(n, n < 25 ? 9 : 0, n == 25 ? 9 : 0, 0, 9, List.of()))
                .toList();
        List<Blocker> blockers = IntStream.range(0, 9)
                .mapToObj(n -> new Blocker(
                        new ObjectId("apps", "Deployment", "shop", "web" + n),
                        "web.yaml:3",
                        25,
                        "web",
                        NOW.minusSeconds(65),
                        "Waiting",
                        "0 of 1 ready",
                        n == 7 ? "no such image" : "",
                        36,
                        false))
                .toList();
        return new Progress("2.0.0", Phase.UPGRADING, 83, 225, 270, NOW, levels, blockers);
    }

    private static List<String> frame(int columns, int rows) {
        return ProgressLines.frame(progress(), Duration.ofSeconds(70), NOW, new Window(columns, rows)).stream()
                .map(Line::toString)
                .toList();
    }

    @Test
    void aFrameFitsAnyWindowAndAlwaysHasThePercentage() {
        for (int columns : new int[] {1, 20, 40, 80, 200}) {
            for (int rows = 1; rows < 80; rows++) {
                assertThat(frame(columns, rows))
                        .hasSizeLessThanOrEqualTo(rows)
                        .first()
                        .asString()
                        .contains("83%");
            }
        }
    }

    @Test
    void aShortWindowKeepsTheLevelAtWorkAndTheBlockerWithACause() {
        assertThat(String.join("\n", frame(60, 9)))
                .contains(
                        "level 25  0/9",
                        "shop/web7",
                        "cause: no such image",
                        "web.yaml:3, level 25, for 1m05s, holds up 36 objects",
                        "and 8 more")
                .doesNotContain("level 0 ");
    }
}
