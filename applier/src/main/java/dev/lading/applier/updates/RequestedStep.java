package dev.lading.applier.updates;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.DesiredUpdate;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.NextStep.MoveTo;
import dev.lading.applier.updates.NextStep.NoPath;
import dev.lading.applier.updates.NextStep.Stay;
import dev.lading.registry.graph.GraphRelease;
import dev.lading.registry.graph.UpdateGraph;
import dev.lading.registry.image.ImageRef;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The next step towards what {@code spec.desiredUpdate} asks for. A step's risks are accepted by naming both its version
 * and its image, which is how {@code --allow-not-recommended} asks, in Lading and in oc.
 *
 * @param image the request's, with a tag resolved; empty for a bare version
 */
record RequestedStep(ClusterVersion version, DesiredUpdate request, String image, Release accepted) {
    static NextStep of(ClusterVersion version, DesiredUpdate request, @Nullable UpdateGraph graph) {
        UpgradeAnnotations annotations = new UpgradeAnnotations(version);
        Release accepted = version.desired().orElse(new Release("", "", "", List.of()));
        if (NextStep.names(request, annotations, accepted)) {
            return new Stay();
        }
        var step = new RequestedStep(version, request, annotations.resolved().orElse(request.image()), accepted);
        if (graph == null) {
            return step.uncharted("no updates are known");
        }
        return graph.releases().stream()
                .filter(step::isAskedFor)
                .findFirst()
                .map(target -> step.towards(target, graph))
                .orElseGet(() -> step.uncharted("the channel does not have it"));
    }

    private boolean isAskedFor(GraphRelease release) {
        return (image.isEmpty() || ImageRef.sameContent(image, release.image()))
                && (request.version().isEmpty() || release.name().equals(request.version()));
    }

    private NextStep uncharted(String why) {
        return image.isEmpty()
                ? new NoPath(request.version(), why)
                : new MoveTo(NextStep.finalGoal(version, request.version(), image, List.of()));
    }

    private NextStep towards(GraphRelease target, UpdateGraph graph) {
        String wanted = target.name();
        Optional<String> origin = NextStep.origin(version, graph);
        List<String> risks = origin.stream()
                .flatMap(from -> graph.conditional(from).stream())
                .filter(update -> update.release().equals(target))
                .map(update -> "The update to " + wanted + " is not recommended (" + update.reason() + "): "
                        + update.message().replace('\n', ' '))
                .toList();
        Goal goal = NextStep.finalGoal(version, wanted, image.isEmpty() ? target.image() : image, risks);
        boolean acceptsRisks =
                !risks.isEmpty() && !image.isEmpty() && !request.version().isEmpty();
        if (version.lastCompleted().isEmpty() || NextStep.leavesPaths(goal.waivers()) || acceptsRisks) {
            return new MoveTo(goal);
        }
        // Whoever names a mirror's copy may be unable to reach the images on the graph's paths.
        Optional<List<GraphRelease>> path =
                origin.filter(_ -> goal.image().equals(target.image())).flatMap(from -> graph.path(from, wanted));
        if (path.isPresent()) {
            return path.get().size() <= 1
                    ? new MoveTo(goal)
                    : through(path.get().getFirst());
        }
        if (!image.isEmpty() && risks.isEmpty()) {
            return new MoveTo(goal);
        }
        boolean onTheWay = graph.find(accepted.version()).isPresent()
                && goal.image().equals(target.image())
                && graph.path(accepted.version(), wanted).isPresent();
        return onTheWay
                ? new Stay()
                : new NoPath(
                        wanted,
                        "no recommended updates lead there from " + accepted.version()
                                + (risks.isEmpty()
                                        ? ""
                                        : ". To accept the step's risks, name both its version and its image"));
    }

    private NextStep through(GraphRelease step) {
        return step.name().equals(accepted.version()) ? new Stay() : new MoveTo(Goal.of(step.name(), step.image()));
    }
}
