package dev.lading.payload.lint;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Service that the API server calls: a webhook's, an APIService's or a CRD's converter. */
record Backend(ObjectId service, String port, String field) {
    static List<Backend> of(Manifest manifest) {
        GroupKind kind = manifest.id().groupKind();
        Field root = Field.root(manifest);
        Stream<Field> callers = Stream.empty();
        if (Kinds.WEBHOOK_CONFIGURATIONS.contains(kind)) {
            callers = root.items("webhooks").stream().map(webhook -> webhook.get("clientConfig"));
        } else if (kind.equals(Kinds.API_SERVICE)) {
            callers = Stream.of(root.get("spec"));
        } else if (kind.equals(Kinds.CRD)) {
            callers =
                    Stream.of(root.get("spec").get("conversion").get("webhook").get("clientConfig"));
        }
        return callers.map(Backend::in).flatMap(Optional::stream).toList();
    }

    static Optional<Backend> in(Field caller) {
        Field service = caller.get("service");
        ObjectId id = ObjectId.of(Kinds.SERVICE, service.text("namespace"), service.text("name"));
        return id.name().isEmpty()
                ? Optional.empty()
                : Optional.of(new Backend(id, service.text("port", "443"), service.path()));
    }
}
