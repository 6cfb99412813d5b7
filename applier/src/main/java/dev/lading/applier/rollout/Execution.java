package dev.lading.applier.rollout;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.cause.Diagnosis;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Entry;
import dev.lading.applier.status.Progress;
import dev.lading.applier.write.Blocked;
import dev.lading.applier.write.ObjectFailure;
import dev.lading.payload.Annotations;
import dev.lading.payload.Durations;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Run;
import dev.lading.taskgraph.RunResult;
import dev.lading.taskgraph.RunSettings;
import dev.lading.taskgraph.Step;
import dev.lading.taskgraph.TaskEvent;
import dev.lading.taskgraph.TaskGraph;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of a plan's graph. It keeps the inventory in memory up to date, and writes no status. */
public final class Execution implements AutoCloseable {
    private final Context context;
    private final Map<ObjectId, Change> changes;
    private final Map<ObjectId, Removal> removals;
    private final Set<ObjectId> awaited;
    private final Applying applying;
    private final Awaiting awaiting;
    private final Board board;
    private final Run<Task> run;

    /**
     * {@code cluster}'s API must check the Lease before each write.
     *
     * @param started when the attempt began, which may be before this run
     */
    public Execution(Cluster cluster, Plan plan, TaskGraph<Task> graph, Instant started, Consumer<Event> events) {
        this.changes = plan.changes().stream().collect(Collectors.toMap(Change::id, change -> change));
        this.removals = plan.removals().stream().collect(Collectors.toMap(Removal::id, removal -> removal));
        this.awaited = graph.tasks().stream()
                .flatMap(task -> task instanceof Task.Await(var id) ? Stream.of(id) : Stream.empty())
                .collect(Collectors.toSet());
        Api once = cluster.api().once();
        Observer observer = new Observer(once, plan.options().name());
        plan.changes().stream()
                .filter(change ->
                        awaited.contains(change.id()) && !change.action().writes())
                .forEach(change ->
                        change.live().found().ifPresent(live -> observer.saw(change.id(), live, plan.surveyedAt())));
        Function<ObjectId, Waits.Origin> origins = origins(changes, removals);
        this.context =
                new Context(cluster.using(once), plan, observer, new Waits(origins, graph, plan.redactor()), events);
        this.applying = new Applying(context);
        this.awaiting = new Awaiting(context, applying);
        this.board = new Board(plan, started);
        this.run = Run.of(
                graph,
                this::step,
                new RunSettings<>(Api.PARALLELISM, plan.options().timeout(), Retries::of, this::isInstant),
                this::heard);
    }

    public RunResult<Task> run() {
        return run.execute();
    }

    /** From any thread. */
    public void cancel() {
        run.cancel();
    }

    /** How far it is. Once it has {@code ended}, even the newest waits are listed. */
    public Progress progress(boolean ended, boolean complete) {
        return board.snapshot(context.waits().blockers(ended), complete);
    }

    /** Looks for the causes behind the current blockers. */
    public void diagnose(boolean ended) {
        context.waits().diagnose(new ClusterLookup(context.cluster()), ended);
    }

    @Override
    public void close() {
        applying.close();
        context.observer().close();
    }

    private boolean isInstant(Task task) {
        Plan plan = context.plan();
        return switch (task) {
            case Task.Apply(var id) -> !change(id).action().writes();
            case Task.Await(var id) -> !Awaiting.isChecked(change(id));
            case Task.LevelEnd _ ->
                plan.desired().policy().workloadsHoldLevels() || !plan.options().waits();
            case Task.Milestone _ -> true;
            case Task.Prune _ -> false;
        };
    }

    private Step step(Task task) {
        return switch (task) {
            case Task.Apply apply -> bounded(apply, () -> applying.apply(apply, change(apply.id())));
            case Task.Await await -> bounded(await, () -> awaiting.await(await, change(await.id())));
            case Task.Prune prune -> bounded(prune, () -> applying.prune(requireNonNull(removals.get(prune.id()))));
            case Task.LevelEnd(var level) -> awaiting.endOfLevel(level);
            case Task.Milestone _ -> Step.done();
        };
    }

    /** Parks a step that is blocked, and fails one that has waited past its object's own timeout. */
    private Step bounded(Task.OnObject task, Supplier<Step> work) {
        Waits waits = context.waits();
        Change change = changes.get(task.id());
        Duration limit = change == null ? null : change.target().directives().timeout();
        Step step;
        try {
            step = work.get();
        } catch (Blocked e) {
            step = context.poll(waits.waiting(task, e.reason(), String.valueOf(e.getMessage()), _ -> ""));
        } catch (ApiException e) {
            throw limit != null && waits.waited(task.id()).compareTo(limit) >= 0 ? timedOut(limit, e.message()) : e;
        }
        if (limit == null || !(step instanceof Step.Park(var wake, var recheck))) {
            return step;
        }
        Duration left = limit.minus(waits.waited(task.id()));
        if (!left.isPositive()) {
            throw timedOut(limit, waits.message(task.id()));
        }
        return Step.park(wake, left.compareTo(recheck) < 0 ? left : recheck);
    }

    private static ObjectFailure timedOut(Duration limit, String waitingFor) {
        return new ObjectFailure(
                "TimedOut",
                "its " + Annotations.TIMEOUT + " of " + Durations.format(limit) + " has passed: " + waitingFor);
    }

    private void heard(TaskEvent<Task> event) {
        if (!(event.task() instanceof Task.OnObject task)) {
            return;
        }
        Redactor redactor = context.plan().redactor();
        switch (event) {
            case TaskEvent.Started<Task> _ -> board.began(task.id());
            case TaskEvent.Parked<Task> _ -> {}
            case TaskEvent.Done<Task> _ -> {
                context.waits().over(task.id());
                if (task instanceof Task.Await || !awaited.contains(task.id())) {
                    board.done(task.id());
                }
            }
            case TaskEvent.Retrying<Task> retry -> {
                String message = Retries.message(retry.error());
                context.waits()
                        .waiting(
                                task,
                                Retries.reason(retry.error()),
                                message,
                                lookup -> Diagnosis.ofRefusal(message, lookup));
                context.events()
                        .accept(new Event.Retried(task.id(), Retries.reason(retry.error()), redactor.redact(message)));
            }
            case TaskEvent.Failed<Task> failure -> {
                String message = Retries.message(failure.error());
                board.failed(task.id());
                context.waits().failed(task, Retries.reason(failure.error()), message);
                context.events()
                        .accept(new Event.Failed(task.id(), Retries.reason(failure.error()), redactor.redact(message)));
            }
        }
    }

    private Change change(ObjectId id) {
        return requireNonNull(changes.get(id));
    }

    private static Function<ObjectId, Waits.Origin> origins(
            Map<ObjectId, Change> changes, Map<ObjectId, Removal> removals) {
        return id -> {
            Change change = changes.get(id);
            if (change != null) {
                return new Waits.Origin(
                        change.target().manifest().place().toString(),
                        change.target().level(),
                        change.target().component());
            }
            Entry entry = requireNonNull(removals.get(id)).entry();
            return new Waits.Origin("", entry.level(), entry.component());
        };
    }
}
