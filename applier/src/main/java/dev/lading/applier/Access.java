package dev.lading.applier;

import dev.lading.applier.connect.Connection;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.options.Options;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.WriterLease;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.node.MissingNode;

/** The way to a release in one cluster: reading what it holds, and taking its Lease in order to write. */
final class Access {
    /** How long a request outside a rollout is retried, unless the timeout is shorter. A control plane restarts in less. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** What was read, and the state of the Lease from before that. */
    record Reading(Cluster cluster, Installed installed, LeaseState lease) {}

    private final Connection connection;
    private final Consumer<Event> events;
    private final Api api;
    private final CompletableFuture<Boolean> stopRequested = new CompletableFuture<>();

    Access(Connection connection, Consumer<Event> events) {
        this.connection = connection;
        this.events = events;
        this.api = new Api(connection, PATIENCE, call -> events.accept(new Event.Called(call)));
    }

    Api api() {
        return api;
    }

    Cluster cluster(Options options) {
        return Cluster.read(patient(options), connection.namespace());
    }

    void stop() {
        stopRequested.complete(true);
    }

    CompletionStage<Boolean> stopRequested() {
        return stopRequested;
    }

    /** The Lease is read first, so that taking it later proves that nobody wrote in between. */
    Reading read(Options options, boolean toWrite) {
        Api patient = patient(options);
        Supplier<Cluster> reading = Concurrently.start(() -> cluster(options));
        Supplier<Optional<String>> cvo = Concurrently.start(() -> Installed.runningCvo(patient));
        try {
            LeaseState lease =
                    toWrite ? vacantLease(patient, options, reading) : new LeaseState(MissingNode.getInstance());
            Cluster cluster = reading.get();
            Installed installed = Installed.read(patient, options.name());
            cvo.get().ifPresent(holder -> {
                throw new RefusedException("the cluster-version-operator is running in this cluster (as " + holder
                        + "), and the two would fight. Scale it to zero first");
            });
            return new Reading(cluster, installed, lease);
        } catch (ApiException e) {
            if (e.is(Fault.FORBIDDEN)) {
                throw new RefusedException("a permission is missing: " + e.message());
            }
            throw e.is(Fault.UNAUTHORIZED)
                    ? e.withMessage(connection.server() + " does not accept the credentials of the context "
                            + connection.context())
                    : e;
        }
    }

    private LeaseState vacantLease(Api patient, Options options, Supplier<Cluster> reading) {
        Supplier<LeaseState> asked = Concurrently.start(() -> LeaseState.read(patient, options.name()));
        var _ = reading.get();
        LeaseState lease = asked.get();
        if (lease.held()) {
            events.accept(new Event.Notice("the Lease is held by " + lease.holder() + "; waiting up to "
                    + lease.duration().toSeconds() + "s to see whether that writer is alive"));
        }
        return lease.awaitVacancy(patient, options.name()).orElseThrow(() -> busy(lease, options));
    }

    WriterLease acquire(Reading now, Options options) {
        Api patient = now.cluster().api();
        if (stopRequested.isDone()) {
            throw new CancellationException("interrupted before anything was written");
        }
        return WriterLease.acquire(patient, options, LeaseState.Role.COMMAND, now.lease())
                .orElseThrow(() -> busy(LeaseState.read(patient, options.name()), options));
    }

    /** A plan that was made while another wrote has seen half of that, and its refusals mean nothing. */
    void requireNoWriterSince(Reading then, Options options) {
        LeaseState now = LeaseState.read(then.cluster().api(), options.name());
        if (!Meta.resourceVersion(now.tree())
                .equals(Meta.resourceVersion(then.lease().tree()))) {
            throw busy(now, options);
        }
    }

    private static RefusedException busy(LeaseState lease, Options options) {
        String holder = lease.held() ? " (" + lease.holder() + ")" : "";
        return new RefusedException(
                lease.held() && lease.role() == LeaseState.Role.OPERATOR
                        ? "an operator" + holder + " manages the release " + options.name()
                                + ". Ask it for a version with `lading upgrade`, or stop it first"
                        : "another writer" + holder + " is at work on the release " + options.name()
                                + ". Run this again when it has finished");
    }

    private Api patient(Options options) {
        return options.timeout().compareTo(PATIENCE) < 0 ? api.withPatience(options.timeout()) : api;
    }
}
