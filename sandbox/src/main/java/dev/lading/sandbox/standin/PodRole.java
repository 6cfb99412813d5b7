package dev.lading.sandbox.standin;

import dev.lading.sandbox.standin.PodState.CannotMount;
import dev.lading.sandbox.standin.PodState.CannotPull;
import dev.lading.sandbox.standin.PodState.CrashLooping;
import dev.lading.sandbox.standin.PodState.Creating;
import dev.lading.sandbox.standin.PodState.Exited;
import dev.lading.sandbox.standin.PodState.Running;
import dev.lading.sandbox.standin.PodState.Unschedulable;
import dev.lading.sandbox.standin.Script.Failure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One Pod's scheduler and kubelet. */
final class PodRole implements Role {
    private static final int KILLED = 137;

    private final Api api;
    private final Map<String, String> defaults;
    private final Instant firstSeen = Instant.now();
    private boolean bound;
    private boolean needsMet;
    private @Nullable PodState reported;

    PodRole(Api api, Map<String, String> defaults) {
        this.api = api;
        this.defaults = defaults;
    }

    @Override
    public Duration act(Resource pod) throws IOException, InterruptedException {
        if (pod.isTerminating()) {
            finish(pod);
            return UNTIL_IT_CHANGES;
        }
        if (hasEnded(pod)) {
            return UNTIL_IT_CHANGES;
        }
        Script script;
        try {
            script = Script.of(pod, defaults);
        } catch (IllegalArgumentException mistyped) {
            report(pod, new Unschedulable(String.valueOf(mistyped.getMessage())));
            return UNTIL_IT_CHANGES;
        }
        return script.ignored() ? UNTIL_IT_CHANGES : advance(pod, script);
    }

    private Duration advance(Resource pod, Script script) throws IOException, InterruptedException {
        Optional<PodState> obstacle = schedule(pod, script);
        boolean hasStarted = pod.text("/status/phase").equals("Running");
        if (obstacle.isEmpty() && !needsMet && !hasStarted) {
            obstacle = new PodNeeds(pod).firstUnmet(api, script.requireSecrets());
            needsMet = obstacle.isEmpty();
        }
        if (obstacle.isPresent()) {
            report(pod, obstacle.get());
            return SOON;
        }
        Duration left = Duration.between(Instant.now(), firstSeen.plus(script.delay()));
        if (left.isPositive() && (runsOnce(pod) || !hasStarted)) {
            report(pod, runsOnce(pod) && script.failure() == Failure.NONE ? new Running() : new Creating());
            return left;
        }
        report(pod, outcome(pod, script));
        return UNTIL_IT_CHANGES;
    }

    private Optional<PodState> schedule(Resource pod, Script script) throws IOException, InterruptedException {
        if (bound || !pod.text("/spec/nodeName").isEmpty()) {
            return Optional.empty();
        }
        Optional<String> obstacle = script.failure() == Failure.UNSCHEDULABLE
                ? Optional.of(script.messageOr("1 Insufficient cpu"))
                : ClaimRole.obstacleFor(pod, api);
        if (obstacle.isEmpty()) {
            api.create(
                    path(pod) + "/binding",
                    Map.of(
                            "metadata",
                            Map.of("name", pod.name(), "uid", pod.uid()),
                            "target",
                            Map.of("name", Node.NAME)));
            bound = true;
        }
        return obstacle.map(cause -> new Unschedulable("0/1 nodes are available: " + cause + "."));
    }

    private static PodState outcome(Resource pod, Script script) {
        return switch (script.failure()) {
            case IMAGE_PULL -> new CannotPull(script.messageOr("manifest unknown"));
            case MISSING_SECRET -> new PodNeeds(pod).withoutItsSecret();
            case MOUNT ->
                new CannotMount(
                        pod.json().at("/spec/volumes/0/name").asString("data"),
                        script.messageOr("mount failed: exit status 32"));
            case CRASH_LOOP, JOB -> {
                String policy = pod.text("/spec/restartPolicy");
                boolean restarts =
                        policy.equals("Always") || (policy.equals("OnFailure") && script.failure() != Failure.JOB);
                yield restarts
                        ? new CrashLooping(script.exitCode(), script.message())
                        : new Exited(script.exitCode(), script.message());
            }
            case NONE, UNSCHEDULABLE, DEGRADED, UNAVAILABLE -> runsOnce(pod) ? new Exited(0, "") : new Running();
        };
    }

    private void report(Resource pod, PodState state) throws IOException, InterruptedException {
        boolean readyFromBefore = reported == null && state instanceof Running && pod.holds("Ready");
        if (!state.equals(reported) && !readyFromBefore) {
            var report = new PodReport(pod, state);
            // Events first, so that whoever sees the status finds its explanation.
            for (Object warning : report.warnings()) {
                api.create(pod.neighbours("events"), warning);
            }
            api.mergeByKey(
                    path(pod) + "/status", Map.of("metadata", Map.of("uid", pod.uid()), "status", report.status()));
        }
        reported = state;
    }

    private void finish(Resource pod) throws IOException, InterruptedException {
        if (pod.json().at("/metadata/deletionGracePeriodSeconds").asLong(0) > 0) {
            if (runsOnce(pod) && !hasEnded(pod)) {
                report(pod, new Exited(KILLED, ""));
            }
            api.delete(path(pod), Map.of("gracePeriodSeconds", 0, "preconditions", Map.of("uid", pod.uid())));
        }
    }

    private static boolean hasEnded(Resource pod) {
        String phase = pod.text("/status/phase");
        return phase.equals("Succeeded") || phase.equals("Failed");
    }

    private static boolean runsOnce(Resource pod) {
        return !pod.text("/spec/restartPolicy").equals("Always");
    }

    private static String path(Resource pod) {
        return pod.neighbour("pods", pod.name());
    }
}
