package dev.lading.applier.operator;

import dev.lading.applier.kube.Backoff;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.rollout.Rollout;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.Phase;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One rollout, in the background. */
final class Pass {
    private static final Duration QUIET = Duration.ofSeconds(10);

    private final Candidate origin;
    private final Prepared.Ready ready;
    private final Voice voice;
    private final Rollout rollout;
    private final Job<Outcome> job;

    /** It begins once {@code earlier} has finished the repairs that it had under way. */
    Pass(
            Parts parts,
            WriterLease lease,
            VersionBook book,
            Candidate origin,
            Prepared.Ready ready,
            @Nullable Keeper earlier) {
        this.origin = origin;
        this.ready = ready;
        this.voice = parts.voice();
        this.rollout = new Rollout(ready.cluster(), ready.plan(), ready.graph(), lease, event -> {
                    if (event instanceof Event.StatusWritten(var version)) {
                        book.written(version);
                    } else if (event instanceof Event.Notice(var message)) {
                        parts.voice().log(false, "Notice", message);
                    }
                    parts.voice().tell(event);
                })
                .keepingRefusal();
        Plan plan = ready.plan();
        String kind = plan.phase() == Phase.INSTALLING ? "Install" : "Update";
        if (plan.attempt().isNew()) {
            voice.milestone(false, kind + "Started", "working towards " + version());
        } else {
            voice.log(false, kind + "Resumed", "working towards " + version());
        }
        BooleanSupplier quiet = earlier == null ? () -> true : earlier.quiet();
        Rollout started = rollout;
        this.job = Job.start(parts.bell(), () -> {
            Backoff.until(QUIET, quiet);
            return started.run();
        });
    }

    Candidate origin() {
        return origin;
    }

    Prepared.Ready ready() {
        return ready;
    }

    void stop(String reason, String message) {
        rollout.stop(reason, message);
    }

    boolean hasEnded() {
        return job.isDone();
    }

    void awaitEnd(Duration limit) {
        job.awaitEnd(limit);
        job.cancel(true);
    }

    /** Says how it ended. Only for one that has. */
    Outcome.Result conclude() {
        if (job.state() != Future.State.SUCCESS) {
            failed(ready.plan().redactor().redact(Voice.describe(job.exceptionNow())));
            return Outcome.Result.FAILED;
        }
        Outcome outcome = job.resultNow();
        switch (outcome.result()) {
            case COMPLETED, APPLIED -> {
                voice.isNews("pass", "");
                voice.milestone(false, "Completed", outcome.message());
            }
            case FAILED, TIMED_OUT -> failed(outcome.message());
            case INTERRUPTED -> voice.log(false, outcome.reason(), outcome.message());
        }
        return outcome.result();
    }

    private void failed(String why) {
        String message = "unable to apply " + version() + ", and trying again: " + why;
        if (voice.isNews("pass", message)) {
            voice.milestone(true, "UpdateFailed", message);
        }
    }

    private String version() {
        return ready.plan().desired().release().version();
    }
}
