package dev.lading.bench;

import static dev.lading.bench.Action.APPLY;
import static dev.lading.bench.Target.noPayloadWrites;
import static dev.lading.bench.Target.seconds;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Every scenario, with its targets. */
final class Scenarios {
    private static final String OLD = "openshift-4.21.0";
    private static final String NEW = "openshift-4.22.0";
    private static final String OLD_CHART = "kube-prometheus-0.17.0";
    private static final String NEW_CHART = "kube-prometheus-0.18.0";
    private static final Duration FAR = Duration.ofMillis(20);
    private static final Target MEMORY = Target.megabytes(256);

    private Scenarios() {}

    static List<Scenario> all() {
        return Stream.of(
                        openShift(),
                        kubePrometheus(),
                        commands(),
                        Stream.of(Shape.SMALL, Shape.CRDS, Shape.NAMESPACE).flatMap(Scenarios::generated))
                .flatMap(group -> group)
                .toList();
    }

    /** The scenarios that match any of these names or globs; all of them for none. */
    static List<Scenario> matching(List<String> patterns) {
        List<Scenario> all = all();
        List<Scenario> chosen = patterns.stream()
                .flatMap(pattern -> {
                    PathMatcher glob = FileSystems.getDefault().getPathMatcher("glob:" + pattern);
                    List<Scenario> found = all.stream()
                            .filter(scenario -> glob.matches(Path.of(scenario.name())))
                            .toList();
                    if (found.isEmpty()) {
                        throw new BenchFailure("no scenario is named " + pattern + "; --list shows them");
                    }
                    return found.stream();
                })
                .distinct()
                .toList();
        return patterns.isEmpty() ? all : chosen;
    }

    private static Stream<Scenario> openShift() {
        return Stream.of(
                        Scenario.of("install", APPLY, OLD, faster(2), MEMORY),
                        Scenario.of("install-20ms", APPLY, OLD, faster(5), MEMORY)
                                .at(FAR),
                        Scenario.of("unchanged", APPLY, OLD, faster(4), noPayloadWrites(), MEMORY)
                                .again(),
                        Scenario.of("unchanged-cold", APPLY, OLD, faster(4), noPayloadWrites(), MEMORY)
                                .over(OLD),
                        Scenario.of("upgrade", APPLY, NEW, faster(2), MEMORY).over(OLD),
                        Scenario.of("upgrade-20ms", APPLY, NEW, faster(6), MEMORY)
                                .over(OLD)
                                .at(FAR),
                        Scenario.of("plan", Action.PLAN, NEW, faster(2), MEMORY).over(OLD),
                        Scenario.of("status", Action.STATUS, "", Target.withinTimesOfKubectl(2))
                                .over(OLD))
                .map(scenario -> scenario.beside(Kubectl.NAME));
    }

    /** Helm cannot store an OpenShift payload as one release, so it takes part here. */
    private static Stream<Scenario> kubePrometheus() {
        Target helm = Target.timesFaster(Helm.NAME, 2);
        return Stream.of(
                        Scenario.of("prometheus-install", APPLY, OLD_CHART, faster(2), helm),
                        Scenario.of("prometheus-unchanged", APPLY, OLD_CHART, faster(2), helm, noPayloadWrites())
                                .again(),
                        Scenario.of("prometheus-upgrade", APPLY, NEW_CHART, faster(2), helm)
                                .over(OLD_CHART))
                .map(scenario -> scenario.beside(Kubectl.NAME, Helm.NAME));
    }

    private static Stream<Scenario> commands() {
        return Stream.of(
                Scenario.of("help", Action.HELP, "", seconds(0.3)),
                Scenario.of("validate", Action.VALIDATE, NEW, seconds(1.5), MEMORY),
                Scenario.of("render", Action.RENDER, NEW, seconds(1.5), MEMORY),
                Scenario.of("level-gap", Action.APPLY_LEVELS, Shape.LEVELS.payload(120), seconds(0.1)),
                Scenario.of("small-20", APPLY, Shape.SMALL.payload(20), Target.withinSecondsOfKubectl(0.5))
                        .beside(Kubectl.NAME, Helm.NAME));
    }

    private static Stream<Scenario> generated(Shape shape) {
        String base = shape.payload(1_000);
        String tenfold = shape.payload(10_000);
        String again = "-unchanged";
        return Stream.of(
                        Scenario.of(base, APPLY, base, faster(2), MEMORY),
                        Scenario.of(base + again, APPLY, base, faster(4), noPayloadWrites(), MEMORY)
                                .again(),
                        Scenario.of(tenfold, APPLY, tenfold, faster(2), time(base), memory(base)),
                        Scenario.of(
                                        tenfold + again,
                                        APPLY,
                                        tenfold,
                                        faster(4),
                                        noPayloadWrites(),
                                        time(base + again),
                                        memory(base + again))
                                .again())
                .map(scenario -> scenario.beside(Kubectl.NAME));
    }

    private static Target faster(int times) {
        return Target.timesFaster(Kubectl.NAME, times);
    }

    private static Target time(String smaller) {
        return Target.growth("time", Samples::seconds, smaller, 11);
    }

    private static Target memory(String smaller) {
        return Target.growth("memory", Samples::megabytes, smaller, 11);
    }
}
