package dev.lading.applier.status;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Small runs to record. */
final class Samples {
    static final Instant T0 = Instant.parse("2027-01-01T10:00:00.123456Z");

    private Samples() {}

    static Instant after(int seconds) {
        return T0.plusSeconds(seconds);
    }

    static Release release(String version) {
        return new Release(version, "registry.test/p:" + version, "", List.of());
    }

    static ClusterVersion start(ClusterVersion cv, String version) {
        return Transitions.accept(cv, release(version), "hash", false, "", true, T0);
    }

    static ClusterVersion installing() {
        return start(ClusterVersion.initial("version"), "1.0.0");
    }

    static ClusterVersion installed() {
        return Transitions.completed(installing(), progress(Phase.INSTALLING, 909), after(60));
    }

    static Progress progress(Phase phase, int done, Blocker... blockers) {
        Level level = new Level(50, done, 0, 0, 909, List.of(new Component("dns", done, 909, T0, null)));
        return new Progress("1.0.0", phase, done * 100 / 909, done, 909, T0, List.of(level), List.of(blockers));
    }

    static Blocker blocker(String component, String reason, boolean failed) {
        ObjectId id = ObjectId.of(Kinds.DEPLOYMENT, component, "app");
        return new Blocker(
                id,
                component + ".yaml:3",
                50,
                component,
                T0,
                reason,
                "0 of 1 Pods available",
                "no such image",
                7,
                failed);
    }

    /** As read back from a server. */
    static ClusterVersion stored(ClusterVersion cv) {
        return ClusterVersion.of(Json.MAPPER.readTree(cv.tree().toString()));
    }

    /** As read back under OpenShift's CRD. */
    static ClusterVersion pruned(ClusterVersion cv) {
        ObjectNode tree = stored(cv).tree();
        tree.withObjectProperty("status").remove("progress");
        return ClusterVersion.of(tree);
    }

    /** One of every transition, with awkward values. */
    static List<UnaryOperator<ClusterVersion>> story() {
        String huge = "é😀\n".repeat(400_000);
        Release twice = new Release("1.0.0", "", "https://notes.test", List.of("stable", "stable"));
        Blocker wordy = new Blocker(ObjectId.of(Kinds.JOB, "a", "b"), "", 1, "", T0, "JobFailed", huge, huge, 0, true);
        Set<String> capabilities = Set.of("Console", "ClusterAPI", "our-own");
        return List.of(
                cv -> Transitions.refuse(cv, twice, "PreconditionChecks", huge, T0),
                cv -> Transitions.accept(cv, twice, "h", false, huge, false, T0),
                cv -> Transitions.capabilities(cv, capabilities, capabilities, Set.of("our-own"), T0),
                cv -> Transitions.working(
                        cv, progress(Phase.INSTALLING, 5, wordy, blocker("dns", "RollingOut", false)), T0),
                cv -> Transitions.stopped(cv, progress(Phase.INSTALLING, 5, wordy), "TimedOut", huge, true, T0),
                cv -> Transitions.completed(cv, progress(Phase.INSTALLING, 909), T0),
                cv -> Transitions.working(cv, progress(Phase.RECONCILING, 908, wordy), T0),
                cv -> Transitions.set(cv, "Upgradeable", "False", "not a word", huge, T0),
                cv -> Transitions.remove(cv, "Upgradeable"));
    }
}
