package dev.lading.applier.metrics;

import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The gauges of one scrape. Nothing outlives it, which is how the series of old versions go away. */
final class Samples {
    private static final int MAX_LABEL = 512;

    private final Map<Gauge, Map<List<String>, Double>> values = new EnumMap<>(Gauge.class);

    /** The first value stands, so that a condition listed twice cannot fail a scrape. */
    void set(Gauge gauge, double value, String... labels) {
        series(gauge).putIfAbsent(clipped(labels), value);
    }

    void set(Gauge gauge, boolean value, String... labels) {
        set(gauge, value ? 1 : 0, labels);
    }

    void set(Gauge gauge, Instant time, String... labels) {
        set(gauge, (double) time.getEpochSecond(), labels);
    }

    void add(Gauge gauge, double value, String... labels) {
        series(gauge).merge(clipped(labels), value, Double::sum);
    }

    MetricSnapshots snapshots() {
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        values.forEach((gauge, series) -> {
            GaugeSnapshot.Builder family =
                    GaugeSnapshot.builder().name(gauge.metricName()).help(gauge.help());
            series.forEach((labels, value) -> family.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                    .labels(Labels.of(gauge.labels(), labels))
                    .value(value)
                    .build()));
            all.metricSnapshot(family.build());
        });
        return all.build();
    }

    private Map<List<String>, Double> series(Gauge gauge) {
        return values.computeIfAbsent(gauge, _ -> new HashMap<>());
    }

    private static List<String> clipped(String[] labels) {
        return Stream.of(labels)
                .map(label -> label.length() > MAX_LABEL ? label.substring(0, MAX_LABEL) : label)
                .toList();
    }
}
