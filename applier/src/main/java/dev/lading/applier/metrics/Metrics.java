package dev.lading.applier.metrics;

import dev.lading.applier.kube.Api;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Listens to runs and to the operator, from any thread. Counters are about this process. Gauges are about the cluster,
 * so a standby replica leaves them out, and sums over replicas count everything once.
 */
public final class Metrics implements Consumer<Event> {
    static final int MAX_NAMED_FIGHTS = 20;

    private static final Duration[] BUCKETS = LongStream.of(5, 25, 100, 250, 500, 1000, 2500, 10_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private enum Role {
        COMMAND,
        STANDBY,
        LEADER
    }

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Counter pruned = counter("lading.pruned", "Objects deleted because the release dropped them.");
    private final Counter statusFailures =
            counter("lading.status.write.failures", "Writes of the ClusterVersion or the inventory that failed.");
    private final Timer repairs =
            timer("lading.drift.repair", "Time from seeing an object drift to having it restored.");
    private final ReleaseSeries release = new ReleaseSeries();
    private final OperatorSeries operators = new OperatorSeries();
    private Role role = Role.COMMAND;
    private List<OperatorEvent.Fight> fights = List.of();
    private boolean paused;
    private @Nullable Instant updatesRetrieved;
    private volatile @Nullable Installer installer;

    public Metrics() {
        registry.getPrometheusRegistry().register((MultiCollector) this::gauges);
        // Prometheus sees no increase in a series that appears with its first count.
        Stream.of(Outcome.Result.values()).forEach(this::runs);
        OperatorEvent.Refused.REASONS.forEach(this::refusals);
    }

    @Override
    public synchronized void accept(Event event) {
        switch (event) {
            case Event.Started(var plan) ->
                release.started(plan.desired().release().version());
            case Event.Progressed(var progress) -> release.progressed(progress);
            case Event.StatusWritten(var version) -> release.written(version);
            case Event.Settled settled -> release.settled(settled.object());
            case Event.Finished(var outcome) -> {
                release.finished(outcome.succeeded());
                runs(outcome.result()).increment();
            }
            case Event.Applied applied ->
                timer(
                                "lading.apply",
                                "Time to write one object.",
                                "action",
                                applied.action().toString())
                        .record(applied.took());
            case Event.Retried retried -> {
                release.erred();
                counter("lading.retries", "Tries that failed and are made again.", "reason", retried.reason())
                        .increment();
            }
            case Event.Failed failed -> {
                release.erred();
                counter("lading.errors", "Objects that failed for good.", "reason", failed.reason())
                        .increment();
            }
            case Event.Called(var call) -> {
                counter(
                                "lading.api.requests",
                                "Requests to the API server; code 0 had no reply.",
                                "method",
                                call.method(),
                                "code",
                                String.valueOf(call.code()))
                        .increment();
                if (!call.method().equals("WATCH")) {
                    timer("lading.api.latency", "Time for the API server to answer.", "method", call.method())
                            .record(call.took());
                }
            }
            case Event.Pruned _ -> pruned.increment();
            case Event.StatusWriteFailed _ -> statusFailures.increment();
            default -> {}
        }
    }

    public synchronized void accept(OperatorEvent event) {
        if (role == Role.COMMAND) {
            role = Role.STANDBY;
        }
        switch (event) {
            case OperatorEvent.Leading(var leading) -> {
                role = leading ? Role.LEADER : Role.STANDBY;
                if (!leading) {
                    release.forgetRuns();
                }
            }
            case OperatorEvent.Paused(var now) -> paused = now;
            case OperatorEvent.Drifted(var object, var took) -> {
                counter(
                                "lading.drift",
                                "Objects that were changed or deleted by others, and restored.",
                                "kind",
                                object.kind())
                        .increment();
                repairs.record(took);
            }
            case OperatorEvent.Fights(var current) -> fights = List.copyOf(current);
            case OperatorEvent.VersionSeen(var version) -> release.watched(version);
            case OperatorEvent.OperatorsSeen(var all) -> operators.saw(all);
            case OperatorEvent.UpdatesRetrieved(var at) -> updatesRetrieved = at;
            case OperatorEvent.Refused refused -> refusals(refused.reason()).increment();
        }
    }

    /** Reads, in the background, what {@code cluster_installer} says. When that fails, the series is left out. */
    public void lookUpInstaller(Api api) {
        var _ = CompletableFuture.runAsync(
                () -> installer = Installer.read(api, "openshift-config"), Thread::startVirtualThread);
    }

    /** Everything, in Prometheus's text format. */
    public String scrape() {
        return registry.scrape();
    }

    private synchronized MetricSnapshots gauges() {
        Samples out = new Samples();
        if (role != Role.COMMAND) {
            out.set(Gauge.LADING_LEADER, role == Role.LEADER);
        }
        if (role == Role.STANDBY) {
            return out.snapshots();
        }
        release.write(out, Instant.now());
        operators.write(out);
        out.set(Gauge.LADING_PAUSED, paused || release.paused());
        out.set(Gauge.LADING_FIGHTS, fights.size());
        fights.stream()
                .limit(MAX_NAMED_FIGHTS)
                .forEach(fight ->
                        out.set(Gauge.LADING_FIGHT, true, fight.object().toString(), fight.field(), fight.manager()));
        if (installer instanceof Installer(var type, var version, var invoker)) {
            out.set(Gauge.CLUSTER_INSTALLER, true, type, version, invoker);
        }
        if (updatesRetrieved != null) {
            out.set(Gauge.CLUSTER_VERSION_OPERATOR_UPDATE_RETRIEVAL_TIMESTAMP_SECONDS, updatesRetrieved, "");
        }
        return out.snapshots();
    }

    private Counter runs(Outcome.Result result) {
        return counter(
                "lading.runs", "Runs that have ended.", "result", result.name().toLowerCase(Locale.ROOT));
    }

    private Counter refusals(String reason) {
        return counter("lading.refusals", "Requested releases that a check refused.", "reason", reason);
    }

    private Counter counter(String name, String help, String... tags) {
        return Counter.builder(name).description(help).tags(tags).register(registry);
    }

    private Timer timer(String name, String help, String... tags) {
        return Timer.builder(name)
                .description(help)
                .tags(tags)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
