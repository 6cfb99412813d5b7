package dev.lading.applier.operator.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EventRecorderTest {
    @AutoClose
    final Bed bed = new Bed();

    final EventRecorder recorder = new EventRecorder(bed.lading.api(), bed.name);

    @Test
    void aReasonThatFlapsIsThinnedOutAndHidesNoOther() {
        Instant now = Instant.now();

        assertThat(admitted("Unhealthy", now)).isEqualTo(EventRecorder.BURST);
        assertThat(recorder.admits("Completed", now)).isTrue();
        assertThat(admitted("Unhealthy", now.plus(EventRecorder.REFILL))).isEqualTo(1);
        assertThat(admitted("Unhealthy", now.plus(Duration.ofDays(9)))).isEqualTo(EventRecorder.BURST);
    }

    @Test
    void describeShowsAnEventFromBeforeTheClusterVersionCutBetweenCharacters() {
        var recorded = CompletableFuture.runAsync(
                () -> recorder.record(false, "InstallStarted", "x" + "🚢".repeat(1000), Instant.now()),
                Thread::startVirtualThread);
        bed.complete(bed.payload("1.0.0", "all.yaml", Yaml.configMap("settings", "value: a")));
        recorded.join();

        assertThat(bed.kubectl("", "describe", "clusterversion", "$N"))
                .contains("InstallStarted", "x" + "🚢".repeat(999) + "\n");
    }

    private long admitted(String reason, Instant time) {
        return IntStream.range(0, 100)
                .filter(_ -> recorder.admits(reason, time))
                .count();
    }
}
