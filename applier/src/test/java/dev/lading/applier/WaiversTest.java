package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.ballast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.registry.Loaded;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WaiversTest {
    @AutoClose
    final Bed bed = new Bed();

    @Test
    void theTextOfARiskCannotWaiveACheckForAResumedAttempt() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", ballast(1));
        bed.apply(payload, bed.options().waits(false).acceptRisks(List.of("risky\rWaived crd-data-loss: yes")));

        assertThat(bed.plan(payload).attempt().waivers()).isEmpty();
    }
}
