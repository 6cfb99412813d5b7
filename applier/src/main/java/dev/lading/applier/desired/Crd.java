package dev.lading.applier.desired;

import dev.lading.applier.kube.Resource;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads an {@code apiextensions.k8s.io/v1} CustomResourceDefinition. */
public record Crd(JsonNode tree) {
    public GroupKind kind() {
        return new GroupKind(Json.text(tree, "/spec/group"), Json.text(tree, "/spec/names/kind"));
    }

    public String plural() {
        return Json.text(tree, "/spec/names/plural");
    }

    /** Where its instances are served at one version. */
    public Resource resource(String version) {
        return new Resource(
                apiVersion(version),
                kind().kind(),
                plural(),
                !Json.text(tree, "/spec/scope").equals("Cluster"));
    }

    public String apiVersion(String version) {
        return kind().group() + "/" + version;
    }

    public List<String> versions() {
        return names(_ -> true);
    }

    public List<String> servedVersions() {
        return names(version -> version.path("served").asBoolean(false));
    }

    public String storageVersion() {
        return names(version -> version.path("storage").asBoolean(false)).stream()
                .findFirst()
                .orElse("");
    }

    /** Every version that an instance may still be stored in. */
    public List<String> storedVersions() {
        return Json.texts(tree, "/status/storedVersions");
    }

    /** Its versions that {@code wanted} no longer has. */
    public List<String> droppedBy(Crd wanted) {
        return versions().stream()
                .filter(version -> !wanted.versions().contains(version))
                .toList();
    }

    /** Instances can only be moved to a version that is served already. */
    public boolean mustMigrateTo(Crd wanted) {
        return !droppedBy(wanted).isEmpty() && servedVersions().contains(wanted.storageVersion());
    }

    /** Missing when the version has none. A manifest must be expanded first. */
    public JsonNode schema(String version) {
        return Json.items(tree, "/spec/versions").stream()
                .filter(found -> Json.text(found, "/name").equals(version))
                .findFirst()
                .orElse(MissingNode.getInstance())
                .at("/schema/openAPIV3Schema");
    }

    /** True only for a CRD that was first made through v1beta1. */
    public boolean preservesUnknownFields() {
        return tree.at("/spec/preserveUnknownFields").asBoolean(false);
    }

    public boolean convertsByWebhook() {
        return Json.text(tree, "/spec/conversion/strategy").equals("Webhook");
    }

    private List<String> names(Predicate<JsonNode> wanted) {
        return Json.items(tree, "/spec/versions").stream()
                .filter(wanted)
                .map(version -> Json.text(version, "/name"))
                .toList();
    }
}
