package dev.lading.applier.rollout;

import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.state.Inventory;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Step;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** What the steps of one run share. The cluster's API makes each request once, and checks the Lease before a write. */
record Context(Cluster cluster, Plan plan, Observer observer, Waits waits, Consumer<Event> events) {
    private static final Duration LONGEST_POLL = Duration.ofSeconds(1);

    Api api() {
        return cluster.api();
    }

    Inventory inventory() {
        return plan.installed().inventory();
    }

    /** The change with its object placed, which until its kind is served may not have been possible. */
    Change placed(Change change, Resource resource) {
        Target target = change.target();
        return resource.namespaced() != target.id().namespace().isEmpty()
                ? change
                : Change.of(
                                target.placed(
                                        resource.namespaced(), plan.desired().namespace()),
                                change.action(),
                                change.live())
                        .uncheckedBecause(change.unchecked());
    }

    /** For what no watch announces. */
    Step poll(Duration waited) {
        return Step.park(new CompletableFuture<>(), Backoff.after(waited, LONGEST_POLL));
    }

    void notice(ObjectId id, String message) {
        events.accept(new Event.Notice(id + ": " + plan.redactor().redact(message)));
    }
}
