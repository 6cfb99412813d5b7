package dev.lading.applier.rollout;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.health.Expectation;
import dev.lading.applier.health.Health;
import dev.lading.applier.health.Verdict;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Change;
import dev.lading.applier.write.ObjectFailure;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Step;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Waits for CRDs. Discovery lists a kind only once its CRD is established, and its reply is far smaller than the CRD.
 * The server establishes them one at a time, so the more there are waiting, the less often each is asked about.
 */
final class Establishing {
    private static final Duration PAUSE_PER_CRD = Duration.ofMillis(20);

    /** A CRD that is not served after this long, and its turn in the queue, is read to learn why. */
    private static final Duration SLOW = Duration.ofSeconds(2);

    private static final Duration TURN = Duration.ofMillis(200);

    private final Context run;
    private final Set<ObjectId> waiting = ConcurrentHashMap.newKeySet();
    private final AtomicInteger longestQueue = new AtomicInteger();

    Establishing(Context run) {
        this.run = run;
    }

    boolean isDone(Task.Await task, Change change) {
        waiting.remove(change.id());
        if (isServed(new Crd(change.target().tree()))) {
            return true;
        }
        Verdict verdict =
                run.waits().waited(change.id()).compareTo(SLOW.plus(TURN.multipliedBy(longestQueue.get()))) < 0
                        ? new Verdict.Waiting("NotEstablished", "it is not established yet")
                        : run.api()
                                .find(Resource.CRDS.get(change.id()))
                                .map(live -> Health.of(Kinds.CRD, live, Expectation.at(0)))
                                .orElseThrow(ObjectFailure::deleted);
        if (verdict instanceof Verdict.Failed(var reason, var message)) {
            throw new ObjectFailure(reason, message);
        }
        if (verdict instanceof Verdict.Waiting(var reason, var message)) {
            run.waits().waiting(task, reason, message, _ -> "");
            return false;
        }
        // Established though not listed, as when an aggregated API covers its group.
        return true;
    }

    Step park(Change change) {
        waiting.add(change.id());
        longestQueue.accumulateAndGet(waiting.size(), Math::max);
        Duration waited = run.waits().waited(change.id());
        return Step.park(
                new CompletableFuture<>(),
                PAUSE_PER_CRD.multipliedBy(waiting.size()).plus(waited.dividedBy(20)));
    }

    private boolean isServed(Crd crd) {
        return crd.servedVersions().stream()
                .map(crd::resource)
                .allMatch(resource -> run.cluster()
                        .discovery()
                        .expect(resource.apiVersion(), resource.kind())
                        .served()
                        .filter(resource::equals)
                        .isPresent());
    }
}
