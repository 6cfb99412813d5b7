package dev.lading.applier.plan;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.state.Entry;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * An object of the inventory that is no longer wanted, as the cluster has it now.
 *
 * @param needsOperator for a CRD, whether an instance, whoever made it, has or may have a finalizer
 */
public record Dropped(Entry entry, Live live, boolean needsOperator) {
    public static List<Dropped> read(List<Entry> entries, Cluster cluster) {
        boolean workloadsAtStake = entries.stream()
                .anyMatch(
                        entry -> Kinds.WORKLOADS.contains(entry.id().groupKind()) && !entry.is(Entry.Flag.LEFT_BEHIND));
        return Concurrently.map(entries, entry -> {
            Live live = read(
                    entry.id().groupKind(), cluster, resource -> cluster.api().find(resource.get(entry.id())));
            return new Dropped(
                    entry,
                    live,
                    workloadsAtStake
                            && entry.id().is(Kinds.CRD)
                            && live.found()
                                    .filter(crd -> mayHoldFinalizer(new Crd(crd), cluster))
                                    .isPresent());
        });
    }

    public ObjectId id() {
        return entry.id();
    }

    private static boolean mayHoldFinalizer(Crd crd, Cluster cluster) {
        return !(read(
                        crd.kind(),
                        cluster,
                        resource -> cluster.api().list(resource.list("", true)).stream()
                                .filter(instance -> !Meta.finalizers(instance).isEmpty())
                                .findFirst())
                instanceof Live.Absent);
    }

    private static Live read(GroupKind kind, Cluster cluster, Function<Resource, Optional<JsonNode>> finding) {
        return switch (cluster.discovery().find(kind)) {
            case Discovery.Answer.Unserved _ -> new Live.Absent();
            case Discovery.Answer.Unknown(var why) -> new Live.Unknown(why);
            case Discovery.Answer.Served(var resource) -> Live.read(() -> finding.apply(resource));
        };
    }
}
