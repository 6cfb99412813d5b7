package dev.lading.applier.operator.repair;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.Watches;
import dev.lading.payload.ObjectId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Watches the release's objects of one kind, by their label, and by their metadata alone unless health is in the body. */
final class KindWatch implements AutoCloseable {
    private final OperatorContext context;
    private final HeldRelease held;
    private final Target sample;
    private final boolean needsBodies;
    private final Map<ObjectId, ObjectReconciler> reconcilers = new HashMap<>();
    private final AtomicBoolean connecting = new AtomicBoolean();
    private volatile List<ScopeWatch> watches = List.of();
    private volatile boolean closed;

    KindWatch(OperatorContext context, HeldRelease held, RepairRunner repairs, List<Target> targets) {
        this.context = context;
        this.held = held;
        this.sample = targets.getFirst();
        this.needsBodies = targets.stream().anyMatch(ObjectReconciler::hasHealth);
        Optional<Resource> resource = held.cluster()
                .discovery()
                .find(sample.manifest().apiVersion(), sample.id().kind())
                .served();
        for (Target planned : targets) {
            // A kind that was unknown when the release was planned had its scope guessed.
            Target target = resource.filter(found ->
                            found.namespaced() == planned.id().namespace().isEmpty())
                    .map(found ->
                            planned.placed(found.namespaced(), held.desired().namespace()))
                    .orElse(planned);
            reconcilers.put(target.id(), new ObjectReconciler(context, held, repairs, target, this::connect));
        }
    }

    Collection<ObjectReconciler> reconcilers() {
        return reconcilers.values();
    }

    boolean listed() {
        return !watches.isEmpty() && watches.stream().allMatch(watch -> watch.listed);
    }

    /** Without a working watch, as without the permission for one, each object is read instead. */
    void sweep() {
        if (watches.isEmpty()) {
            Thread.startVirtualThread(() -> {
                connect();
                if (watches.isEmpty()) {
                    reconcilers().forEach(ObjectReconciler::requestCheck);
                }
            });
        } else {
            watches.forEach(ScopeWatch::sweep);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        watches.forEach(watch -> watch.informer.close());
    }

    private Optional<ObjectReconciler> reconciler(ObjectId id) {
        return Optional.ofNullable(reconcilers.get(ObjectId.of(sample.kind(), id.namespace(), id.name())));
    }

    /** Starts the watch, once the kind is served. */
    private void connect() {
        if (watches.isEmpty() && connecting.compareAndSet(false, true)) {
            try {
                held.cluster()
                        .discovery()
                        .expect(sample.manifest().apiVersion(), sample.id().kind())
                        .served()
                        .ifPresent(this::watch);
            } catch (ConnectionException e) {
                context.reporter().failed("loop", e);
            } finally {
                connecting.set(false);
            }
        }
    }

    private synchronized void watch(Resource resource) {
        if (!closed && watches.isEmpty()) {
            watches = List.of(new ScopeWatch(resource, ""));
        }
    }

    private synchronized void watchByNamespace(Resource resource) {
        if (!closed) {
            watches.forEach(watch -> watch.informer.close());
            watches = reconcilers.keySet().stream()
                    .map(ObjectId::namespace)
                    .distinct()
                    .map(namespace -> new ScopeWatch(resource, namespace))
                    .toList();
        }
    }

    /** The watch of one namespace, or of all when that is empty. */
    private final class ScopeWatch implements Informer.Listener {
        private final Resource resource;
        private final String namespace;
        private final Informer informer;
        private volatile boolean listed;
        private boolean warned;

        ScopeWatch(Resource resource, String namespace) {
            this.resource = resource;
            this.namespace = namespace;
            this.informer = Watches.start(
                    context.api(),
                    new Informer.Scope(resource, namespace, Marks.selector(context.release()), "", !needsBodies),
                    this);
        }

        void sweep() {
            covered()
                    .filter(reconciler ->
                            !informer.following() || reconciler.blocker().isPresent())
                    .forEach(ObjectReconciler::requestCheck);
        }

        @Override
        public void seen(ObjectId id, JsonNode object) {
            reconciler(id).ifPresent(reconciler -> reconciler.saw(object));
        }

        @Override
        public void gone(ObjectId id, @Nullable JsonNode last) {
            reconciler(id).ifPresent(ObjectReconciler::requestCheck);
        }

        @Override
        public void listed(Set<ObjectId> ids) {
            Set<ObjectReconciler> present =
                    ids.stream().flatMap(id -> reconciler(id).stream()).collect(Collectors.toSet());
            covered().filter(reconciler -> !present.contains(reconciler)).forEach(ObjectReconciler::requestCheck);
            listed = true;
        }

        /** The loop reports an outage, and a watch that expired or whose CRD was deleted mends itself. */
        @Override
        public void failed(RuntimeException error) {
            boolean forbidden = error instanceof ApiException e && e.is(Fault.FORBIDDEN);
            boolean unforeseen = !(error instanceof ApiException || error instanceof ConnectionException);
            if (forbidden && resource.namespaced() && namespace.isEmpty()) {
                watchByNamespace(resource);
            } else if ((forbidden || unforeseen) && !warned) {
                warned = true;
                context.reporter()
                        .milestone(
                                true,
                                "WatchFailed",
                                resource.plural() + " cannot be watched, so their drift is repaired late: "
                                        + Reporter.describe(error));
                listed(Set.of());
            }
        }

        private Stream<ObjectReconciler> covered() {
            return reconcilers.entrySet().stream()
                    .filter(entry ->
                            namespace.isEmpty() || entry.getKey().namespace().equals(namespace))
                    .map(Map.Entry::getValue);
        }
    }
}
