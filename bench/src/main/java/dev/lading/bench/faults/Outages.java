package dev.lading.bench.faults;

import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.proxy.Fault;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Kills etcd and the API server under many runs at once, each at a write of its own. No process is restarted. */
final class Outages {
    /** As many as are kept waiting at once. */
    private static final int BATCH = 10;

    private static final Duration GATHERING = Duration.ofMinutes(2);

    private Outages() {}

    /** The courses of one batch must run together, on a stage that nothing else uses. */
    static List<List<Course>> batches(int runs, Duration length) {
        return IntStream.range(0, Math.ceilDiv(runs, 2))
                .boxed()
                .gather(Gatherers.windowFixed(BATCH))
                .map(batch -> {
                    List<Course.Step> steps = List.of(
                            step("API server and etcd restarted", batch.size(), Duration.ZERO),
                            step("A " + length.toSeconds() + " s outage", batch.size(), length));
                    return batch.stream()
                            .map(index -> new Course("outage-" + (index + 1), steps))
                            .toList();
                })
                .toList();
    }

    private static Course.Step step(String row, int runs, Duration length) {
        AtomicInteger absent = new AtomicInteger(runs);
        AtomicBoolean begun = new AtomicBoolean();
        CompletableFuture<Boolean> down = new CompletableFuture<>();
        CompletableFuture<Boolean> up = new CompletableFuture<>();
        return new Course.Step(row, run -> {
            AtomicBoolean arrived = new AtomicBoolean();
            run.release().proxy().use(Aim.once(run.pick(Aim::anyWrite), Aim::anyWrite, _ -> {
                arrived.set(true);
                Patience.require("the outage", down::isDone);
                return Fault.NONE;
            }));
            Actor actor = run.apply(run.edition());
            Patience.require("the write that the outage hits", () -> arrived.get() || !actor.isAlive());
            absent.decrementAndGet();
            // A course that has ended on a violation never comes.
            Patience.until(GATHERING, () -> absent.get() == 0 || begun.get());
            if (!begun.getAndSet(true)) {
                Sandbox sandbox = run.release().stage().sandbox();
                sandbox.stopControlPlane();
                down.complete(true);
                Patience.pause(length);
                sandbox.startControlPlane();
                up.complete(true);
            }
            Patience.require("the control plane", up::isDone);
            run.struck("under way", arrived.get() ? 1 : 0);
            run.expectSuccess(actor);
        });
    }
}
