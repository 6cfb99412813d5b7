package dev.lading.applier.rollout;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Desired;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.state.Remembered;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.OwnCrds;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Progress;
import dev.lading.applier.status.Transitions;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.select.Capabilities;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the ClusterVersion in step with one run. */
final class StatusReporter {
    private static final Duration CRD_WAIT = Duration.ofSeconds(60);

    private final Cluster cluster;
    private final Plan plan;
    private final Instant started;
    private final Consumer<Event> events;
    private final ClusterVersionStore store;
    private volatile boolean accepted;
    private volatile boolean keepsRefusal;
    private @Nullable Progress reported;

    StatusReporter(Cluster cluster, Plan plan, Instant started, Consumer<Event> events) {
        this.cluster = cluster;
        this.plan = plan;
        this.started = started;
        this.events = events;
        this.store = new ClusterVersionStore(
                cluster.api().once(), plan.options().name(), plan.installed().clusterVersion());
    }

    void keepRefusal() {
        keepsRefusal = true;
    }

    /** Whether a ClusterVersion can be written before the first object is. */
    boolean hasHome() {
        return cluster.discovery()
                .find(Resource.CLUSTER_VERSIONS.apiVersion(), Resource.CLUSTER_VERSIONS.kind())
                .served()
                .isPresent();
    }

    /** Installs Lading's own CRDs, where neither the cluster nor the payload has them. */
    void installCrds() {
        Concurrently.forEach(
                missingCrds(),
                crd -> cluster.api()
                        .sendUnless(
                                Fault.CONFLICT,
                                Resource.CRDS
                                        .apply(crd.id(), Meta.onlyIfAbsent(crd.expanded()))
                                        .metadataOnly(true)));
    }

    /** Records that the release is the target, with its waivers and the settings that it was selected by. */
    synchronized void accept(Api api) {
        if (accepted) {
            return;
        }
        Resource home = Resource.CLUSTER_VERSIONS;
        if (!Backoff.until(
                api.patience().compareTo(CRD_WAIT) < 0 ? api.patience() : CRD_WAIT,
                () -> cluster.discovery()
                        .expect(home.apiVersion(), home.kind())
                        .served()
                        .isPresent())) {
            throw new ApiException(
                    Fault.NOT_FOUND, "the server does not serve " + home.apiVersion() + " " + home.kind());
        }
        Remembered settings = plan.settings();
        if (!settings.equals(plan.installed().rememberedByVersion())) {
            api.retrying(() -> store.patch(settings.patch()));
        }
        store(api, this::acceptance);
        accepted = true;
    }

    /** One try; the next report makes up for a failed one. */
    void report(Progress progress) {
        try {
            if (!accepted) {
                accept(cluster.api());
            } else if (!progress.equals(reported)) {
                write(cluster.api().once(), version -> Transitions.working(version, progress, Instant.now()));
                reported = progress;
            }
        } catch (ApiException | ConnectionException | WriterLease.LostException e) {
            events.accept(new Event.StatusWriteFailed(String.valueOf(e.getMessage())));
        }
    }

    void finish(Api api, Outcome outcome) {
        accept(api);
        Progress progress = outcome.progress();
        Instant now = Instant.now();
        boolean failing = outcome.result() == Outcome.Result.FAILED || outcome.result() == Outcome.Result.TIMED_OUT;
        if (outcome.result() == Outcome.Result.COMPLETED) {
            write(api, version -> Transitions.completed(version, progress, now));
        } else if (failing || plan.phase() != Phase.RECONCILING) {
            write(
                    api,
                    version ->
                            Transitions.stopped(version, progress, outcome.reason(), outcome.message(), failing, now));
        }
    }

    /** Applied to a ClusterVersion that has it already, as after a lost reply, it opens no second entry. */
    private ClusterVersion acceptance(ClusterVersion version) {
        Desired desired = plan.desired();
        boolean opens = !isNewest(version)
                || (plan.attempt().isNew()
                        && version.history().stream()
                                .findFirst()
                                .equals(plan.installed().latest()));
        Instant now = opens ? started : Instant.now();
        ClusterVersion taken = Transitions.accept(
                version,
                desired.release(),
                desired.versionHash(),
                desired.verified(),
                plan.acceptedRisks(),
                opens,
                now);
        ClusterVersion next = version.condition(Condition.RELEASE_ACCEPTED)
                .filter(old ->
                        keepsRefusal && !old.isTrue() && version.desired().equals(taken.desired()))
                .map(old -> Transitions.set(
                        taken, old.type(), old.status(), old.reason(), old.message(), old.lastTransitionTime()))
                .orElse(taken);
        return desired.usesCapabilities()
                ? Transitions.capabilities(
                        next, desired.capabilities(), Capabilities.known(), desired.implicitCapabilities(), now)
                : next;
    }

    private boolean isNewest(ClusterVersion version) {
        return version.history().stream()
                .limit(1)
                .anyMatch(
                        entry -> entry.version().equals(plan.desired().release().version()));
    }

    /** A status that was wiped or rolled back meanwhile gets this run's entry again, or it could never complete. */
    private void write(Api api, UnaryOperator<ClusterVersion> transition) {
        store(api, version -> transition.apply(isNewest(version) ? version : acceptance(version)));
    }

    private void store(Api api, UnaryOperator<ClusterVersion> transition) {
        events.accept(new Event.StatusWritten(api.retrying(() -> store.update(transition))));
    }

    private List<Manifest> missingCrds() {
        Predicate<GroupKind> missing = kind -> cluster.discovery().find(kind) instanceof Discovery.Answer.Unserved
                && !plan.desired().defines(kind);
        return Stream.of(Kinds.CLUSTER_VERSION, Kinds.CLUSTER_OPERATOR).noneMatch(missing)
                ? List.of()
                : OwnCrds.all().stream()
                        .filter(crd -> missing.test(new Crd(crd.tree()).kind()))
                        .toList();
    }
}
