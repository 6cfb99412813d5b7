package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class HeapTrimmerTest {
    private int liveMegabytes = 40;
    private long heapMegabytes = 40;
    private long seconds;
    private int collections;

    private final HeapTrimmer trimmer = new HeapTrimmer(
            () -> heapMegabytes << 20,
            () -> {
                heapMegabytes = liveMegabytes;
                collections++;
            },
            () -> Duration.ofSeconds(seconds).toNanos());

    @Test
    void garbageThatTricklesInNeverPilesUp() {
        for (int turn = 0; turn < 300; turn++) {
            heapMegabytes++;
            turn(10, false);
            assertThat(heapMegabytes).isLessThanOrEqualTo(42);
        }
        assertThat(collections).isEqualTo(100);
    }

    @Test
    void aPlanIsHandedBackAsSoonAsItsPassEnds() {
        heapMegabytes = liveMegabytes = 200;
        turn(10, true);
        liveMegabytes = 40;

        turn(0, false);
        turn(0, false);

        assertThat(heapMegabytes).isEqualTo(40);
        assertThat(collections).isEqualTo(2);
    }

    @Test
    void aRolloutIsNotCollectedAtEveryTurn() {
        for (int turn = 0; turn < 30; turn++) {
            heapMegabytes += 20;
            turn(1, true);
        }
        assertThat(collections).isEqualTo(3);
    }

    @Test
    void whatDiesWithoutGrowthIsHandedBackAtOnceIfAnnouncedAndElseWithinMinutes() {
        liveMegabytes = 30;
        trimmer.expectGarbage();
        turn(0, false);
        assertThat(heapMegabytes).isEqualTo(30);

        liveMegabytes = 10;
        turn(299, false);
        assertThat(heapMegabytes).isEqualTo(30);
        turn(1, false);
        assertThat(heapMegabytes).isEqualTo(10);
    }

    private void turn(int afterSeconds, boolean busy) {
        seconds += afterSeconds;
        trimmer.trimIfDue(busy);
    }
}
