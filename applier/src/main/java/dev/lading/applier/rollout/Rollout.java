package dev.lading.applier.rollout;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.taskgraph.Ending;
import dev.lading.taskgraph.RunResult;
import dev.lading.taskgraph.TaskGraph;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes a cluster to a release: records the intent, runs the graph, and records how that ended. */
public final class Rollout {
    private static final Duration STATUS = Duration.ofSeconds(1);
    private static final Duration CHECKPOINT = Duration.ofSeconds(5);

    /** A run that has ended short tries this long to say so, since an outage may be why it ended. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final Plan plan;
    private final Consumer<Event> events;
    private final Summary summary;
    private final Instant started;
    private final StatusReporter status;
    private final Execution execution;
    private final CompletableFuture<String> leaseLost;
    private final CompletableFuture<Summary.Stop> stop = new CompletableFuture<>();

    /** The plan must have no refusals, and must have been made while the Lease was held or vacant. */
    public Rollout(Cluster unguarded, Plan plan, TaskGraph<Task> graph, WriterLease lease, Consumer<Event> listener) {
        this.cluster = unguarded.using(unguarded.api().guardedBy(lease::check));
        this.plan = plan;
        this.summary = new Summary(plan);
        this.events = listener.andThen(summary);
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        this.started = plan.attempt().isNew()
                ? now
                : plan.installed().latest().map(HistoryEntry::started).orElse(now);
        this.status = new StatusReporter(cluster, plan, started, events);
        this.execution = new Execution(cluster, plan, graph, started, events);
        var _ = stop.thenRun(execution::cancel);
        this.leaseLost = lease.lost().toCompletableFuture();
        var _ = leaseLost.thenAccept(
                message -> stop.complete(new Summary.Stop(Outcome.Result.FAILED, "LeaseLost", message)));
    }

    /** For an operator, whose refusal of another target must stay visible while it goes on with this release. */
    public Rollout keepingRefusal() {
        status.keepRefusal();
        return this;
    }

    /** Ends the run early, from any thread. What it has done is recorded, and running again resumes. */
    public void stop(String reason, String message) {
        stop.complete(new Summary.Stop(Outcome.Result.INTERRUPTED, reason, message));
    }

    /** @throws ApiException when the intent or the success could not be recorded */
    public Outcome run() {
        events.accept(new Event.Started(plan));
        try (execution) {
            begin();
            RunResult<Task> result = runGraph();
            boolean succeeded = result.ending() == Ending.SUCCEEDED;
            if (!succeeded && !stop.isDone()) {
                execution.diagnose(true);
            }
            Outcome outcome = summary.outcome(
                    result, execution.progress(true, succeeded && plan.options().waits()), stop.getNow(null));
            record(outcome);
            events.accept(new Event.Progressed(outcome.progress()));
            events.accept(new Event.Finished(outcome));
            return outcome;
        } finally {
            // An operator's Lease outlives the run, and would keep its plan in memory.
            leaseLost.cancel(false);
        }
    }

    /** The inventory comes before the history, so a history without an inventory means that one was lost. */
    private void begin() {
        Supplier<Boolean> crds = Concurrently.start(() -> {
            status.installCrds();
            return true;
        });
        Ledger.recordIntent(plan);
        plan.installed().inventory().flush(cluster.api());
        if (crds.get() && status.hasHome()) {
            status.accept(cluster.api());
        }
    }

    private RunResult<Task> runGraph() {
        try (Timers timers = new Timers()) {
            ProgressFeed.start(timers, execution, events);
            timers.every(
                    STATUS,
                    status.hasHome() ? STATUS : Duration.ZERO,
                    () -> status.report(execution.progress(false, false)));
            timers.every(CHECKPOINT, CHECKPOINT, this::checkpoint);
            return execution.run();
        }
    }

    /** Only spares a later run some work, so a failure does not matter. */
    private void checkpoint() {
        try {
            plan.installed().inventory().flush(cluster.api().once());
        } catch (ApiException | ConnectionException | WriterLease.LostException e) {
            events.accept(new Event.StatusWriteFailed("the inventory could not be saved: " + e.getMessage()));
        }
    }

    private void record(Outcome outcome) {
        Api api = outcome.succeeded() ? cluster.api() : cluster.api().withPatience(LAST_WORDS);
        if (outcome.result() == Outcome.Result.COMPLETED) {
            Ledger.recordCompletion(plan);
        }
        try {
            plan.installed().inventory().flush(api);
            status.finish(api, outcome);
        } catch (ApiException | ConnectionException | WriterLease.LostException e) {
            if (outcome.succeeded()) {
                throw e;
            }
            events.accept(new Event.StatusWriteFailed(String.valueOf(e.getMessage())));
        }
    }
}
