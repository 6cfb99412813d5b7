package dev.lading.applier.rollout;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.health.Expectation;
import dev.lading.applier.health.Health;
import dev.lading.applier.health.Verdict;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Change;
import dev.lading.applier.write.ObjectFailure;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Step;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;

/**
 * Waits for CRDs. Discovery lists a kind only once its CRD is established, and its reply is far smaller than the CRD.
 * The server establishes them one at a time, so they wait in line here too: the first asks often, and wakes the next.
 */
final class Establishing {
    /** The longer the line, the more the server has to do besides answering. */
    private static final Duration PAUSE_OF_FIRST = Duration.ofMillis(20);

    private static final Duration PAUSE_PER_FOLLOWER = Duration.ofMillis(3);

    /** How long a CRD is allowed for its turn. Then those behind it ask for themselves, as it may be stuck. */
    private static final Duration TURN = Duration.ofMillis(200);

    /** A CRD that is not served after this long, and its turn, is read to learn why. */
    private static final Duration SLOW = Duration.ofSeconds(2);

    private static final int LINE_PER_ASKER = 32;

    private final Context run;
    private final SequencedMap<ObjectId, CompletableFuture<Boolean>> line = new LinkedHashMap<>();
    private volatile int longestLine;

    Establishing(Context run) {
        this.run = run;
    }

    /** Empty once the CRD is established. */
    Optional<Step> await(Task.Await task, Change change) {
        boolean waits = false;
        try {
            waits = !isServed(new Crd(change.target().tree()), mayAsk(change.id())) && isStillWaiting(task);
            return waits ? Optional.of(park(change.id())) : Optional.empty();
        } finally {
            if (!waits) {
                leave(change.id());
            }
        }
    }

    /** False for one that is established though not listed, as when an aggregated API covers its group. */
    private boolean isStillWaiting(Task.Await task) {
        Verdict verdict = run.waits().waited(task.id()).compareTo(SLOW.plus(TURN.multipliedBy(longestLine))) < 0
                ? new Verdict.Waiting("NotEstablished", "it is not established yet")
                : run.api()
                        .find(Resource.CRDS.get(task.id()))
                        .map(live -> Health.of(Kinds.CRD, live, Expectation.at(0)))
                        .orElseThrow(ObjectFailure::deleted);
        if (verdict instanceof Verdict.Failed(var reason, var message)) {
            throw new ObjectFailure(reason, message);
        }
        if (verdict instanceof Verdict.Waiting(var reason, var message)) {
            run.waits().waiting(task, reason, message, _ -> "");
            return true;
        }
        return false;
    }

    /** One that has only just joined others need not. */
    private synchronized boolean mayAsk(ObjectId id) {
        return line.isEmpty() || line.containsKey(id);
    }

    private synchronized Step park(ObjectId id) {
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        line.put(id, turn);
        longestLine = Math.max(longestLine, line.size());
        Duration pause = line.firstEntry().getKey().equals(id)
                ? PAUSE_OF_FIRST.plus(PAUSE_PER_FOLLOWER.multipliedBy(line.size() - 1L))
                : TURN.multipliedBy(line.size());
        return Step.park(turn, pause.plus(run.waits().waited(id).dividedBy(100)));
    }

    /** Wakes several, or a long line would take a round trip for each CRD. */
    private synchronized void leave(ObjectId id) {
        if (line.remove(id) != null) {
            line.values().stream().limit(1 + longestLine / LINE_PER_ASKER).forEach(turn -> turn.complete(true));
        }
    }

    private boolean isServed(Crd crd, boolean ask) {
        Discovery discovery = run.cluster().discovery();
        return crd.servedVersions().stream()
                .map(crd::resource)
                .allMatch(resource -> (ask
                                ? discovery.expect(resource.apiVersion(), resource.kind())
                                : discovery.find(resource.apiVersion(), resource.kind()))
                        .served()
                        .filter(resource::equals)
                        .isPresent());
    }
}
