package dev.lading.applier.updates;

import dev.lading.applier.options.Check;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.DesiredUpdate;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Release;
import dev.lading.registry.graph.UpdateGraph;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The next step of a release, as a pure function of its ClusterVersion and its channel's graph. */
public sealed interface NextStep {
    /** Nothing is asked for. */
    record NotRequested() implements NextStep {}

    /** The accepted release is the one asked for, or the next on the way there. */
    record Stay() implements NextStep {}

    record MoveTo(Goal goal) implements NextStep {}

    /** A version is asked for, and no way to it is known. */
    record NoPath(String version, String why) implements NextStep {}

    static NextStep of(ClusterVersion version, @Nullable UpdateGraph graph) {
        return version.desiredUpdate()
                .map(request -> RequestedStep.of(version, request, graph))
                .orElseGet(() -> followed(version, new UpgradeAnnotations(version).follow(), graph));
    }

    /** The accepted release, with the waivers of a request that names it. */
    static Goal accepted(ClusterVersion version, Release release) {
        boolean named = version.desiredUpdate()
                .filter(request -> names(request, new UpgradeAnnotations(version), release))
                .isPresent();
        Set<Check> waivers = named ? finalGoal(version, "", "", List.of()).waivers() : Set.of();
        return new Goal(release.version(), release.image(), waivers, false, false, List.of());
    }

    /** Whether the request asks for this release. */
    static boolean names(DesiredUpdate request, UpgradeAnnotations annotations, Release release) {
        String image = annotations.resolved().orElse(request.image());
        return (image.isEmpty() || image.equals(release.image()))
                && (request.version().isEmpty() || request.version().equals(release.version()));
    }

    /** The goal of a request itself, as opposed to a step on the way, which gets none of its waivers. */
    static Goal finalGoal(ClusterVersion version, String wanted, String image, List<String> risks) {
        boolean forced = version.desiredUpdate().filter(DesiredUpdate::force).isPresent();
        Set<Check> waivers = EnumSet.noneOf(Check.class);
        waivers.addAll(new UpgradeAnnotations(version).waivers());
        if (forced) {
            waivers.addAll(Check.VERSION_RULES);
            waivers.add(Check.SIGNATURE);
        }
        return new Goal(wanted, image, waivers, forced, false, risks);
    }

    /** Whether these waivers ask for one step, whatever the graph says. */
    static boolean leavesPaths(Set<Check> waivers) {
        return Stream.of(Check.UPGRADE_PATH, Check.SKIPPED_MINOR, Check.DOWNGRADE)
                .anyMatch(waivers::contains);
    }

    /** Paths start at the last completed version, so that a stuck step can be passed by. */
    static Optional<String> origin(ClusterVersion version, UpdateGraph graph) {
        return version.lastCompleted()
                .map(HistoryEntry::version)
                .filter(completed -> graph.find(completed).isPresent());
    }

    private static NextStep followed(ClusterVersion version, Follow mode, @Nullable UpdateGraph graph) {
        if (mode == Follow.OFF || version.history().isEmpty()) {
            return new NotRequested();
        }
        HistoryEntry latest = version.history().getFirst();
        boolean failing =
                version.condition(Condition.FAILING).filter(Condition::isTrue).isPresent();
        if (graph == null
                || !latest.completed()
                || (failing && mode == Follow.AUTOMATIC)
                || graph.find(latest.version()).isEmpty()) {
            return new Stay();
        }
        return graph.pathToLatest(latest.version()).stream()
                .findFirst()
                .<NextStep>map(step -> new MoveTo(
                        new Goal(step.name(), step.image(), Set.of(), false, mode == Follow.MANUAL, List.of())))
                .orElseGet(Stay::new);
    }
}
