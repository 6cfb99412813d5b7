package dev.lading.applier.operator.repair;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.OperatorContext;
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
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Watches the release's objects of one kind, by their label, and by their metadata alone unless health is in the body. */
final class KindWatch implements Informer.Listener, AutoCloseable {
    private final OperatorContext context;
    private final HeldRelease held;
    private final Target sample;
    private final boolean needsBodies;
    private final Map<ObjectId, ObjectReconciler> reconcilers = new HashMap<>();
    private final AtomicBoolean connecting = new AtomicBoolean();
    private volatile @Nullable Informer informer;
    private volatile boolean listed;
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
        return listed;
    }

    /** Without a working watch, as without the permission for one, each object is read instead. */
    void sweep() {
        Informer current = informer;
        if (current == null) {
            Thread.startVirtualThread(() -> {
                connect();
                if (informer == null) {
                    reconcilers().forEach(ObjectReconciler::requestCheck);
                }
            });
        } else {
            reconcilers().stream()
                    .filter(reconciler ->
                            !current.following() || reconciler.blocker().isPresent())
                    .forEach(ObjectReconciler::requestCheck);
        }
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
        reconcilers().stream()
                .filter(reconciler -> !present.contains(reconciler))
                .forEach(ObjectReconciler::requestCheck);
        listed = true;
    }

    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(informer).ifPresent(Informer::close);
    }

    private Optional<ObjectReconciler> reconciler(ObjectId id) {
        return Optional.ofNullable(reconcilers.get(ObjectId.of(sample.kind(), id.namespace(), id.name())));
    }

    /** Starts the watch, once the kind is served. */
    private void connect() {
        if (informer == null && connecting.compareAndSet(false, true)) {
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
        if (!closed && informer == null) {
            informer = Watches.start(
                    context.api(),
                    Informer.Scope.labelled(resource, Marks.selector(context.release()), !needsBodies),
                    this);
        }
    }
}
