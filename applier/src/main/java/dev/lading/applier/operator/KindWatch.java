package dev.lading.applier.operator;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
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
    private final Parts parts;
    private final Charge charge;
    private final Target sample;
    private final boolean needsBodies;
    private final Map<ObjectId, Ward> wards = new HashMap<>();
    private final AtomicBoolean connecting = new AtomicBoolean();
    private volatile @Nullable Informer informer;
    private volatile boolean listed;
    private volatile boolean closed;

    KindWatch(Parts parts, Charge charge, Repairs repairs, List<Target> targets) {
        this.parts = parts;
        this.charge = charge;
        this.sample = targets.getFirst();
        this.needsBodies = targets.stream().anyMatch(Ward::hasHealth);
        Optional<Resource> resource = charge.cluster()
                .discovery()
                .find(sample.manifest().apiVersion(), sample.id().kind())
                .served();
        for (Target planned : targets) {
            // A kind that was unknown when the release was planned had its scope guessed.
            Target target = resource.filter(found ->
                            found.namespaced() == planned.id().namespace().isEmpty())
                    .map(found ->
                            planned.placed(found.namespaced(), charge.desired().namespace()))
                    .orElse(planned);
            wards.put(target.id(), new Ward(parts, charge, repairs, target, this::connect));
        }
    }

    Collection<Ward> wards() {
        return wards.values();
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
                    wards().forEach(Ward::nudge);
                }
            });
        } else {
            wards().stream()
                    .filter(ward -> !current.following() || ward.trouble().isPresent())
                    .forEach(Ward::nudge);
        }
    }

    @Override
    public void seen(ObjectId id, JsonNode object) {
        ward(id).ifPresent(ward -> ward.saw(object));
    }

    @Override
    public void gone(ObjectId id, @Nullable JsonNode last) {
        ward(id).ifPresent(Ward::nudge);
    }

    @Override
    public void listed(Set<ObjectId> ids) {
        Set<Ward> present = ids.stream().flatMap(id -> ward(id).stream()).collect(Collectors.toSet());
        wards().stream().filter(ward -> !present.contains(ward)).forEach(Ward::nudge);
        listed = true;
    }

    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(informer).ifPresent(Informer::close);
    }

    private Optional<Ward> ward(ObjectId id) {
        return Optional.ofNullable(wards.get(ObjectId.of(sample.kind(), id.namespace(), id.name())));
    }

    /** Starts the watch, once the kind is served. */
    private void connect() {
        if (informer == null && connecting.compareAndSet(false, true)) {
            try {
                charge.cluster()
                        .discovery()
                        .expect(sample.manifest().apiVersion(), sample.id().kind())
                        .served()
                        .ifPresent(this::watch);
            } catch (ConnectionException e) {
                parts.voice().failed("loop", e);
            } finally {
                connecting.set(false);
            }
        }
    }

    private synchronized void watch(Resource resource) {
        if (!closed && informer == null) {
            informer = Watches.start(
                    parts.api(),
                    Informer.Scope.labelled(resource, Marks.selector(parts.release()), !needsBodies),
                    this);
        }
    }
}
