package dev.lading.bench;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A payload as Lading reads it, and its objects as Lading sends them, which is what the peers get. */
record Release(Path path, List<JsonNode> objects) {
    /** What is installed on a fresh server. */
    static final Release NOTHING = new Release(Path.of(""), List.of());

    /** The kinds that its CRDs define. */
    Set<GroupKind> customKinds() {
        return objects.stream()
                .filter(object -> ObjectId.of(object).is(Kinds.CRD))
                .map(crd -> new GroupKind(Json.text(crd, "/spec/group"), Json.text(crd, "/spec/names/kind")))
                .collect(Collectors.toSet());
    }

    /** The kinds that it defines and the other does not. */
    Set<GroupKind> kindsNewSince(Release installed) {
        Set<GroupKind> known = installed.customKinds();
        return customKinds().stream().filter(kind -> !known.contains(kind)).collect(Collectors.toSet());
    }

    List<JsonNode> changedSince(Release installed) {
        Set<JsonNode> before = Set.copyOf(installed.objects);
        return objects.stream().filter(object -> !before.contains(object)).toList();
    }
}
