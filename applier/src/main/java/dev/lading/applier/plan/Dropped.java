package dev.lading.applier.plan;

import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.state.Entry;
import dev.lading.payload.ObjectId;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** An object of the inventory that is no longer wanted, as the cluster has it now. */
public record Dropped(Entry entry, Live live) {
    public static List<Dropped> read(List<Entry> entries, Cluster cluster) {
        return Concurrently.map(
                entries,
                entry -> new Dropped(
                        entry,
                        switch (cluster.discovery().find(entry.id().groupKind())) {
                            case Discovery.Answer.Unserved _ -> new Live.Absent();
                            case Discovery.Answer.Unknown(var why) -> new Live.Unknown(why);
                            case Discovery.Answer.Served(var resource, var _) ->
                                Live.read(() -> cluster.api().find(resource.get(entry.id())));
                        }));
    }

    public ObjectId id() {
        return entry.id();
    }

    JsonNode object() {
        return live.found().orElse(MissingNode.getInstance());
    }
}
