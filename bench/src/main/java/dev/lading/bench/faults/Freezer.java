package dev.lading.bench.faults;

import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Request;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stops a process with SIGSTOP at a seeded write, and holds that write back until the process resumes. */
final class Freezer {
    private final CompletableFuture<Actor> victim = new CompletableFuture<>();
    private final AtomicBoolean frozen = new AtomicBoolean();
    private final AtomicBoolean thawed = new AtomicBoolean();

    /** Make it before the process starts. */
    Freezer(Run run) {
        run.release().proxy().use(Aim.once(run.pick(Freezer::holds), Freezer::holds, _ -> {
            victim.join().freeze();
            frozen.set(true);
            Patience.require("the thaw", thawed::get);
            return Fault.NONE;
        }));
    }

    Actor freezeAtAWrite(Actor actor) {
        victim.complete(actor);
        actor.awaitWhileAlive("the write to freeze at", frozen::get);
        return actor;
    }

    void thaw() {
        thawed.set(true);
        victim.join().thaw();
    }

    /** Nothing can fence off the creation of a Job that has since finished and vanished. That is a stated limit. */
    private static boolean holds(Request request) {
        return Aim.payloadWrite(request) && !request.path().contains("/jobs/");
    }
}
