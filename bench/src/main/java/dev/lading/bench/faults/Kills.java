package dev.lading.bench.faults;

import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Request;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** {@code kill -9}, then the same command again. */
final class Kills {
    private static final int LONGEST_DELAY_MILLIS = 500;

    private Kills() {}

    static List<Course> courses(int runs) {
        List<Course.Step> steps = List.of(
                step("install", Aim::anyWrite),
                step("upgrade", Aim::anyWrite),
                step("CRD migration", Aim::migration),
                step("recreate", Aim::recreation),
                step("prune", Aim::pruning));
        return Course.series("kill", runs, steps::get);
    }

    private static Course.Step step(String phase, Predicate<Request> aim) {
        return new Course.Step("`kill -9` in " + phase, run -> killAndRerun(run, aim));
    }

    /** At a write, which is lost or lands, or else a moment after one. */
    private static void killAndRerun(Run run, Predicate<Request> aim) {
        int nth = run.pick(aim);
        Fault fate = List.of(Fault.RESET, Fault.LOST_REPLY, Fault.NONE)
                .get(run.random().nextInt(3));
        // Squared, so that most delays end in the phase that is aimed at.
        long delay = (long) (Math.pow(run.random().nextDouble(), 2) * LONGEST_DELAY_MILLIS);
        CompletableFuture<Actor> victim = new CompletableFuture<>();
        run.release()
                .proxy()
                .use(Aim.once(nth, aim, _ -> {
                            if (fate == Fault.NONE) {
                                CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS)
                                        .execute(victim.join()::kill);
                            } else {
                                victim.join().kill();
                            }
                            return fate;
                        })
                        .or(request -> {
                            // A run that is quicker than the delay dies at its end.
                            if (Aim.handBack(request)) {
                                victim.join().kill();
                                return Fault.RESET;
                            }
                            return Fault.NONE;
                        }));
        victim.complete(run.apply(run.edition()));
        run.expect(victim.join(), Set.of(128 + 9), "");
        run.struck(
                switch (fate) {
                    case RESET -> "before a write landed";
                    case LOST_REPLY -> "after a write landed";
                    default -> "at a seeded moment";
                },
                1);
        run.expectSuccess(run.applyDirectly());
    }
}
