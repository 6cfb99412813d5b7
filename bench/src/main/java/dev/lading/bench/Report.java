package dev.lading.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The results as two Markdown tables: the figures, and Lading's targets. */
record Report(List<Scenario> scenarios, Results results) {
    private static final String FIGURES = """
            | Scenario | Program | Runs | Median s | Range s | Time / Lading's | CPU s | Peak MB \
            | Server CPU s | Requests | Payload writes |
            |---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|""";
    private static final String TARGETS = """
            | Scenario | Target | Measured | Verdict |
            |---|---|--:|---|""";

    String markdown() {
        List<String> figures = new ArrayList<>(List.of(FIGURES));
        List<String> targets = new ArrayList<>(List.of(TARGETS));
        for (Scenario scenario : scenarios) {
            Optional<Samples> lading = results.of(scenario.name(), Lading.NAME);
            for (String contestant : scenario.contestants()) {
                results.of(scenario.name(), contestant)
                        .ifPresent(samples -> figures.add(figuresRow(scenario, contestant, samples, lading)));
            }
            for (Target target : scenario.targets()) {
                lading.flatMap(samples -> target.figure().apply(new Target.Measured(scenario.name(), samples, results)))
                        .ifPresent(figure -> targets.add(format(
                                "| %s | %s | %.2f | %s |",
                                scenario.name(),
                                target.wording(),
                                figure,
                                target.met().test(figure) ? "met" : "**missed**")));
            }
        }
        return String.join("\n", figures) + "\n\n" + String.join("\n", targets) + "\n";
    }

    private static String figuresRow(Scenario scenario, String contestant, Samples samples, Optional<Samples> lading) {
        ToDoubleFunction<Sample> seconds = sample -> sample.usage().seconds();
        return format(
                "| %s | %s | %d | %.2f | %.2f–%.2f | %s | %.2f | %.0f | %.2f | %.0f | %.0f |",
                scenario.name(),
                contestant,
                samples.runs().size(),
                samples.seconds(),
                samples.lowest(seconds),
                samples.highest(seconds),
                lading.map(own -> format("%.2fx", samples.seconds() / own.seconds()))
                        .orElse(""),
                samples.median(sample -> sample.usage().cpuSeconds()),
                samples.megabytes(),
                samples.median(Sample::serverCpuSeconds),
                samples.median(Sample::requests),
                samples.median(Sample::payloadWrites));
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
