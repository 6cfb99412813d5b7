package dev.lading.applier.kube;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    @Test
    void theBoundHalvesOnOverloadAndGrowsBackToItsCeiling() throws InterruptedException {
        Throttle throttle = new Throttle(32);
        List<Integer> limits = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            throttle.enter();
            throttle.leave(i < 5);
            limits.add(throttle.limit());
        }

        assertThat(limits).startsWith(16, 8, 4, 2, 2, 2).endsWith(32);
    }
}
