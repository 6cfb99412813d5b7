package dev.lading.applier.order;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Target;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An object cannot exist before its Namespace and its CRD. */
final class Providers {
    private final Sketch sketch;
    private final Map<GroupKind, Target> crds = new HashMap<>();

    Providers(Sketch sketch) {
        this.sketch = sketch;
        sketch.wanted().stream()
                .filter(target -> target.id().is(Kinds.CRD))
                .forEach(crd -> crds.put(new Crd(crd.tree()).kind(), crd));
    }

    Optional<Target> crdOf(Target target) {
        return Optional.ofNullable(crds.get(target.kind()));
    }

    Optional<Target> namespaceOf(Target target) {
        return sketch.find(ObjectId.of(Kinds.NAMESPACE, "", target.id().namespace()));
    }

    List<Target> absentFor(Target target) {
        return of(target).filter(this::isAbsent).toList();
    }

    void requireAbsent() {
        sketch.wanted()
                .forEach(target -> absentFor(target)
                        .forEach(provider ->
                                sketch.graph().require(sketch.done(provider), sketch.apply(target), reason(provider))));
    }

    /** One that exists may be changing, and its content may rely on the change. */
    void preferPresent() {
        sketch.wanted()
                .forEach(target -> of(target)
                        .filter(provider -> !isAbsent(provider))
                        .forEach(provider -> sketch.preferDone(provider, target, reason(provider))));
    }

    /** Progress has nowhere to go until this CRD exists, so it waits for nothing. */
    boolean isStatusHome(Target target) {
        return target.id().is(Kinds.CRD)
                && isAbsent(target)
                && new Crd(target.tree()).kind().equals(Kinds.CLUSTER_VERSION);
    }

    private boolean isAbsent(Target target) {
        return sketch.setting().absent().test(target.id());
    }

    private Stream<Target> of(Target target) {
        return Stream.concat(namespaceOf(target).stream(), crdOf(target).stream());
    }

    private static String reason(Target provider) {
        return provider.id().is(Kinds.CRD) ? "its CRD" : "its Namespace";
    }
}
