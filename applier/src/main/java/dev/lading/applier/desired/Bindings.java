package dev.lading.applier.desired;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads a RoleBinding or ClusterRoleBinding. */
public final class Bindings {
    private Bindings() {}

    public static ObjectId role(ObjectId id, JsonNode binding) {
        String name = Json.text(binding, "/roleRef/name");
        return Json.text(binding, "/roleRef/kind").equals(Kinds.ROLE.kind())
                ? ObjectId.of(Kinds.ROLE, id.namespace(), name)
                : ObjectId.of(Kinds.CLUSTER_ROLE, "", name);
    }

    public static List<ObjectId> serviceAccounts(ObjectId id, JsonNode binding) {
        return Json.items(binding, "/subjects").stream()
                .filter(subject -> Json.text(subject, "/kind").equals(Kinds.SERVICE_ACCOUNT.kind()))
                .map(subject -> ObjectId.of(
                        Kinds.SERVICE_ACCOUNT,
                        subject.path("namespace").stringValue(id.namespace()),
                        Json.text(subject, "/name")))
                .toList();
    }
}
