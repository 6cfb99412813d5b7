package dev.lading.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
    private final Results results = new Results();

    private void add(String scenario, String contestant, double... seconds) {
        for (double time : seconds) {
            results.add(scenario, contestant, new Sample(new Usage(time, 1, 100 * time), 3, 40, 20));
        }
    }

    private String report(String pattern) {
        return new Report(Scenarios.matching(List.of(pattern)), results).markdown();
    }

    @Test
    void showsMediansSpreadAndRatioAndJudgesEachTarget() {
        add("install", "lading", 4, 1, 2);
        add("install", "kubectl", 4, 6);

        assertThat(report("install"))
                .contains("| install | lading | 3 | 2.00 | 1.00–4.00 | 1.00x | 1.00 | 400 | 3.00 | 40 | 20 |")
                .contains("| install | kubectl | 2 | 5.00 | 4.00–6.00 | 2.50x |")
                .contains("| install | at least 2x as fast as kubectl | 2.50 | met |")
                .contains("| install | at most 256 MB resident | 400.00 | **missed** |");
    }

    @Test
    void judgesGrowthButNoTargetWhoseFigureIsMissing() {
        add("small-1000", "lading", 1);
        add("small-10000", "lading", 12);

        assertThat(report("small-*0"))
                .contains("| small-10000 | at most 11x the time of small-1000 | 12.00 | **missed** |")
                .doesNotContain("kubectl");
    }

    @Test
    void aMistypedScenarioIsRefused() {
        assertThatThrownBy(() -> report("instal")).hasMessageContaining("no scenario is named instal");
    }
}
