package dev.lading.applier.plan;

import dev.lading.applier.desired.Backends;
import dev.lading.applier.desired.Crd;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The workloads that a CRD's migration relies on, as they are before the upgrade. */
final class Converters {
    private Converters() {}

    /** The payload may have dropped the conversion webhook and its Service, so only that Service's namespace tells. */
    static Map<ObjectId, List<ObjectId>> of(List<Change> changes) {
        Map<ObjectId, List<ObjectId>> converters = new LinkedHashMap<>();
        for (Change change : changes) {
            change.live()
                    .found()
                    .filter(live -> change.id().is(Kinds.CRD)
                            && change.action().writes()
                            && new Crd(live)
                                    .mustMigrateTo(new Crd(change.target().tree())))
                    .flatMap(live ->
                            Backends.servicesOf(Kinds.CRD, live).stream().findFirst())
                    .ifPresent(service -> converters.put(change.id(), runningIn(service.namespace(), changes)));
        }
        return converters;
    }

    /** One that is down converts nothing, and its update may be what mends it. */
    private static List<ObjectId> runningIn(String namespace, List<Change> changes) {
        return changes.stream()
                .filter(change -> Kinds.WORKLOADS.contains(change.target().kind())
                        && change.id().namespace().equals(namespace))
                .filter(change -> change.live()
                        .found()
                        .filter(live -> live.at("/status/readyReplicas").asInt(0)
                                        + live.at("/status/numberReady").asInt(0)
                                > 0)
                        .isPresent())
                .map(Change::id)
                .toList();
    }
}
