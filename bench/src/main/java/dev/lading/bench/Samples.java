package dev.lading.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One contestant's runs of one scenario; at least one. */
record Samples(List<Sample> runs) {
    double seconds() {
        return median(sample -> sample.usage().seconds());
    }

    double megabytes() {
        return highest(sample -> sample.usage().peakMegabytes());
    }

    double median(ToDoubleFunction<Sample> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double lowest(ToDoubleFunction<Sample> figure) {
        return runs.stream().mapToDouble(figure).min().orElseThrow();
    }

    double highest(ToDoubleFunction<Sample> figure) {
        return runs.stream().mapToDouble(figure).max().orElseThrow();
    }
}
