package dev.lading.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionsAndDurationsTest {
    @Test
    void ordersVersionsByPrecedence() {
        List<SemVer> ascending = Stream.of(
                        "0.9.0",
                        "1.0.0-2",
                        "1.0.0-11",
                        "1.0.0-ec",
                        "1.0.0-ec.3",
                        "1.0.0-ec.x",
                        "1.0.0-rc.1",
                        "1.0.0",
                        "1.2.0",
                        "1.10.0")
                .map(text -> SemVer.parse(text).orElseThrow())
                .toList();
        assertThat(ascending.reversed().stream().sorted()).containsExactlyElementsOf(ascending);
        assertThat(SemVer.parse("1.0.0+a").orElseThrow())
                .isEqualByComparingTo(SemVer.parse("1.0.0+b").orElseThrow())
                .hasToString("1.0.0+a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "1.0", "v1.0.0", "01.0.0", "1.0.0-", "1.0.0-01", "1.0.0-a..b", "99999999999999999999.0.0"})
    void refusesLooseVersions(String text) {
        assertThat(SemVer.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.34", "v1.34.3-gke.1", "1.34+", "v1.34.0+k3s1"})
    void readsKubernetesVersionsAsServersWriteThem(String text) {
        assertThat(KubeVersion.parse(text)).isEqualTo(new KubeVersion(1, 34)).isGreaterThan(KubeVersion.parse("1.9"));
    }

    @ParameterizedTest
    @CsvSource({"1m30s,PT90S", "1.5h,PT90M", "250ms,PT0.25S", "0,PT0S", ".5s,PT0.5S", "2µs,PT0.000002S"})
    void readsGoDurations(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "90", "-1s", "1d", "1m 30s", "9999999999h"})
    void refusesOtherDurations(String text) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("duration");
    }
}
