package dev.lading.payload.convert;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import java.util.List;
import java.util.Objects;

/** Moves a manifest to an API version that the server serves. No shape of tree makes it throw. */
public final class Converter {
    private Converter() {}

    /** The manifest itself when its version is served or is none that Lading knows. */
    public static Conversion convert(Manifest manifest, ServedApis served) {
        String kind = Json.text(manifest.tree(), "/kind");
        if (served.serves(manifest.apiVersion(), kind)) {
            return Conversion.unchanged(manifest);
        }
        return ApiHistory.find(manifest.apiVersion(), kind)
                .map(from -> convert(manifest, kind, from, served))
                .orElseGet(() -> Conversion.unchanged(manifest));
    }

    /** The group that a kind ended up in. A server that serves both groups keeps one object under the two. */
    public static GroupKind canonical(GroupKind kind) {
        if (!kind.group().equals("extensions")
                || ApiHistory.find("extensions/v1beta1", kind.kind()).isEmpty()) {
            return kind;
        }
        return GroupKind.of(ApiHistory.of(kind.kind()).getFirst().name(), kind.kind());
    }

    private static Conversion convert(Manifest manifest, String kind, ApiVersion from, ServedApis served) {
        List<ApiVersion> versions = ApiHistory.of(kind);
        Draft draft = new Draft(manifest);
        for (ApiVersion to : versions) {
            if (to.down() != null && served.serves(to.name(), kind)) {
                from.up().andThen(Objects.requireNonNull(to.down())).accept(draft);
                return draft.finish(to.name());
            }
        }
        if (kind.equals("PodSecurityPolicy")) {
            draft.refuse(
                    "kind",
                    "PodSecurityPolicy was removed in Kubernetes 1.25, and no API succeeds it",
                    "Delete it, and label the namespace with pod-security.kubernetes.io/enforce instead");
        } else {
            draft.refuse(
                    "apiVersion",
                    "the server serves neither " + from.name() + " " + kind + " nor a version that it converts to",
                    "Leave the object out, or use a cluster that serves "
                            + versions.getFirst().name() + " " + kind);
        }
        return draft.finish(from.name());
    }
}
