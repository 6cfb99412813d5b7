package dev.lading.applier.desired;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.FieldPath;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.convert.Converter;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes a manifest fit for server-side apply: it claims no field that belongs to the server or to an injector. */
final class Preparation {
    static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private static final List<String> SERVER_METADATA = List.of(
            "uid",
            "resourceVersion",
            "generation",
            "creationTimestamp",
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "managedFields",
            "selfLink");
    private static final List<String> SERVER_ANNOTATIONS =
            List.of(LAST_APPLIED, "deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation");
    private static final List<String> CA_INJECTORS = List.of(
            "service.beta.openshift.io/inject-cabundle",
            "service.alpha.openshift.io/inject-cabundle",
            "cert-manager.io/inject-ca-from",
            "cert-manager.io/inject-ca-from-secret",
            "cert-manager.io/inject-apiserver-ca",
            "certmanager.k8s.io/inject-ca-from");
    private static final List<FieldPath> CA_HOLDERS = paths(
            "webhooks[*].clientConfig",
            "spec.conversion.webhook.clientConfig",
            "spec.conversion.webhookClientConfig",
            "spec");
    private static final FieldPath SERVICE_CA = FieldPath.parse("data[\"service-ca.crt\"]");

    /** Nothing, and a line break in base64. */
    private static final Set<String> BLANK_BUNDLES = Set.of("", "Cg==");

    /** Generators write these as null or empty, which makes every apply look like a change. */
    private static final List<FieldPath> TEMPLATE_LEFTOVERS = paths(
            "spec.template.metadata.creationTimestamp",
            "spec.jobTemplate.metadata.creationTimestamp",
            "spec.jobTemplate.spec.template.metadata.creationTimestamp",
            "spec.volumeClaimTemplates[*].metadata.creationTimestamp",
            "spec.volumeClaimTemplates[*].status");

    private Preparation() {}

    static Manifest prepare(Manifest manifest, String release) {
        GroupKind kind = Converter.canonical(manifest.id().groupKind());
        return manifest.edit(object -> {
            ObjectNode metadata = object.withObjectProperty("metadata");
            metadata.remove(SERVER_METADATA);
            if (metadata.path("annotations") instanceof ObjectNode annotations) {
                annotations.remove(SERVER_ANNOTATIONS);
            }
            metadata.properties()
                    .removeIf(field -> field.getValue().isNull()
                            || (field.getValue().isContainer()
                                    && field.getValue().isEmpty()));
            metadata.withObjectProperty("labels").put(Marks.RELEASE, release);
            if (!Target.isCustom(kind)
                    && CA_INJECTORS.stream()
                            .map(manifest::annotation)
                            .anyMatch(value -> !value.isEmpty() && !value.equals("false"))) {
                dropBundles(object, _ -> true);
                SERVICE_CA.remove(object);
            }
            if (Kinds.WEBHOOK_CONFIGURATIONS.contains(kind)
                    || kind.equals(Kinds.CRD)
                    || kind.equals(Kinds.API_SERVICE)) {
                // Scaffolding leaves a place for the bundle that the backend writes there itself.
                dropBundles(object, BLANK_BUNDLES::contains);
            }
            prepareKind(kind, object);
            object.remove("status");
        });
    }

    static Map<String, String> versions(JsonNode status) {
        Map<String, String> versions = new LinkedHashMap<>();
        Json.items(status, "/versions")
                .forEach(version -> versions.put(
                        Json.text(version, "/name"), version.path("version").asString("")));
        return versions;
    }

    private static void dropBundles(ObjectNode object, Predicate<String> unwanted) {
        for (FieldPath path : CA_HOLDERS) {
            for (JsonNode holder : path.find(object)) {
                if (holder instanceof ObjectNode fields && unwanted.test(Json.text(holder, "/caBundle"))) {
                    fields.remove("caBundle");
                }
            }
        }
    }

    private static void prepareKind(GroupKind kind, ObjectNode object) {
        if (Kinds.WORKLOADS.contains(kind)) {
            TEMPLATE_LEFTOVERS.forEach(path -> path.remove(object));
        }
        if (kind.equals(Kinds.SECRET)) {
            unwrap(object, "data");
            encodeStringData(object);
        } else if (kind.equals(Kinds.CONFIG_MAP)) {
            unwrap(object, "binaryData");
        } else if (kind.equals(Kinds.CLUSTER_ROLE) && object.hasNonNull("aggregationRule")) {
            // Even an empty list would claim the field, and blank the rules that the controller gathered.
            object.remove("rules");
        } else if (kind.equals(Kinds.JOB)) {
            JsonNode spec = object.path("spec").deepCopy();
            if (spec instanceof ObjectNode fields) {
                fields.remove("ttlSecondsAfterFinished");
            }
            annotate(object, Marks.JOB_CONTENT, Digests.of(Digests.sorted(spec)));
        } else if (kind.equals(Kinds.CLUSTER_OPERATOR)) {
            StringJoiner expected = new StringJoiner(",");
            versions(object.path("status")).forEach((name, version) -> expected.add(name + "=" + version));
            annotate(object, Marks.EXPECTED_VERSIONS, expected.toString());
        }
    }

    /** The server returns base64 on one line, and values are compared as text. */
    private static void unwrap(ObjectNode object, String field) {
        Json.textMap(object, "/" + field)
                .forEach((key, value) -> object.withObjectProperty(field)
                        .put(key, value.replace("\n", "").replace("\r", "")));
    }

    /** Ownership of {@code stringData} covers nothing in {@code data}, so a key removed there would stay for ever. */
    private static void encodeStringData(ObjectNode secret) {
        Json.textMap(secret, "/stringData")
                .forEach((key, value) -> secret.withObjectProperty("data")
                        .put(key, Base64.getEncoder().encodeToString(value.getBytes(UTF_8))));
        secret.remove("stringData");
    }

    private static void annotate(ObjectNode object, String key, String value) {
        object.withObjectProperty("metadata").withObjectProperty("annotations").put(key, value);
    }

    private static List<FieldPath> paths(String... written) {
        return Arrays.stream(written).map(FieldPath::parse).toList();
    }
}
