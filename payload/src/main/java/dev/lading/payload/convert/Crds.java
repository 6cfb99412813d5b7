package dev.lading.payload.convert;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** CustomResourceDefinition, from v1beta1 to v1, which keeps schemas, subresources and columns in each version. */
final class Crds {
    private static final String APPROVAL = "api-approved.kubernetes.io";
    private static final Pattern PROTECTED_GROUP = Pattern.compile("(.*\\.)?(k8s|kubernetes)\\.io");
    private static final Pattern VALID_APPROVAL = Pattern.compile("(?s)unapproved.*|[a-zA-Z][\\w+.-]*://[^/\\s]+\\S*");
    private static final String METADATA = "name generateName namespace labels annotations finalizers ownerReferences"
            + " uid selfLink resourceVersion generation creationTimestamp deletionTimestamp"
            + " deletionGracePeriodSeconds managedFields";
    private static final String COLUMNS = "additionalPrinterColumns";
    private static final String SUBRESOURCES = "subresources";

    private final Draft draft;
    private final ObjectNode spec;
    private final StructuralSchemas schemas;

    private Crds(Draft draft) {
        this.draft = draft;
        this.spec = draft.spec();
        this.schemas =
                new StructuralSchemas(draft, spec.path("preserveUnknownFields").booleanValue(true));
    }

    static void toV1(Draft draft) {
        Crds crd = new Crds(draft);
        crd.convertVersions();
        crd.convertWebhook();
        crd.declareUnapproved();
        crd.spec.remove(List.of("version", "validation", SUBRESOURCES, COLUMNS, "preserveUnknownFields"));
        Trees.setDefault(crd.spec, "scope", "Namespaced");
        crd.keepOnly(draft.tree(), "", "apiVersion kind metadata spec");
        crd.keepOnly(draft.tree().path("metadata"), "metadata", METADATA);
        crd.keepOnly(crd.spec, "spec", "group names scope versions conversion");
        crd.keepOnly(crd.spec.path("names"), "spec.names", "plural singular shortNames kind listKind categories");
    }

    private void convertVersions() {
        if (spec.path("versions").isEmpty()) {
            if (Trees.unset(spec, "version")) {
                draft.refuse("spec.versions", "the CRD names no version", "Set spec.version or spec.versions");
            }
            ObjectNode only = spec.putArray("versions").addObject();
            Trees.move(spec, "version", only, "name");
            only.put("served", true).put("storage", true);
        }
        ObjectNode sharedSchema = schemas.convert(spec.at("/validation/openAPIV3Schema"), "spec.validation");
        convertColumnsAndSubresources(spec, "spec");
        List<ObjectNode> versions = Trees.objects(spec, "/versions");
        for (int i = 0; i < versions.size(); i++) {
            ObjectNode version = versions.get(i);
            String field = "spec.versions[" + i + "]";
            convertColumnsAndSubresources(version, field);
            for (String shared : List.of(SUBRESOURCES, COLUMNS)) {
                if (version.path(shared).isEmpty() && !spec.path(shared).isEmpty()) {
                    version.set(shared, spec.path(shared).deepCopy());
                }
            }
            JsonNode own = version.at("/schema/openAPIV3Schema");
            ObjectNode schema = own.isObject() ? schemas.convert(own, field + ".schema") : sharedSchema;
            version.putObject("schema").set("openAPIV3Schema", schema);
            Trees.setDefault(version, "served", false);
            Trees.setDefault(version, "storage", false);
            keepOnly(
                    version, field, "name served storage deprecated deprecationWarning schema subresources " + COLUMNS);
        }
    }

    private void convertColumnsAndSubresources(ObjectNode owner, String field) {
        List<ObjectNode> columns = Trees.objects(owner, "/" + COLUMNS);
        for (int i = 0; i < columns.size(); i++) {
            ObjectNode column = columns.get(i);
            Trees.move(column, "JSONPath", column, "jsonPath");
            keepOnly(column, field + "." + COLUMNS + "[" + i + "]", "name type format description priority jsonPath");
        }
        JsonNode subresources = owner.path(SUBRESOURCES);
        keepOnly(subresources, field + ".subresources", "status scale");
        keepOnly(subresources.path("status"), field + ".subresources.status", "");
        keepOnly(
                subresources.path("scale"),
                field + ".subresources.scale",
                "specReplicasPath statusReplicasPath labelSelectorPath");
    }

    private void convertWebhook() {
        ObjectNode conversion = Trees.objectAt(spec, "conversion");
        Trees.setDefault(conversion, "strategy", "None");
        if (Json.text(conversion, "/strategy").equals("Webhook")) {
            ObjectNode webhook = Trees.child(conversion, "webhook");
            Trees.move(conversion, "webhookClientConfig", webhook, "clientConfig");
            Trees.move(conversion, "conversionReviewVersions", webhook, "conversionReviewVersions");
            Webhooks.defaultReviewVersions(webhook, "conversionReviewVersions");
            dropPlaceholderBundle(Trees.objectAt(webhook, "clientConfig"));
        }
        keepOnly(conversion, "spec.conversion", "strategy webhook");
    }

    /** Scaffolds wrote {@code Cg==} for an injector to replace. A current server does not establish such a CRD. */
    private void dropPlaceholderBundle(ObjectNode clientConfig) {
        if (!Trees.unset(clientConfig, "caBundle") && !holdsCertificate(Json.text(clientConfig, "/caBundle"))) {
            clientConfig.remove("caBundle");
            draft.adjusted(
                    "spec.conversion.webhookClientConfig.caBundle",
                    "this holds no certificate and is left out, because it would keep the CRD from being established",
                    "Remove it if something injects the bundle");
        }
    }

    private static boolean holdsCertificate(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), StandardCharsets.ISO_8859_1)
                    .contains("-----BEGIN CERTIFICATE-----");
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }

    private void declareUnapproved() {
        if (PROTECTED_GROUP.matcher(Json.text(spec, "/group")).matches()
                && !VALID_APPROVAL
                        .matcher(Json.annotation(draft.tree(), APPROVAL))
                        .matches()) {
            Trees.child(Trees.child(draft.tree(), "metadata"), "annotations")
                    .put(APPROVAL, "unapproved, converted from apiextensions.k8s.io/v1beta1");
            draft.adjusted(
                    "spec.group",
                    "v1 reserves this group for APIs that Kubernetes approved, so the CRD is marked unapproved",
                    "Set the annotation " + APPROVAL + " to the URL of the approval, if there is one");
        }
    }

    /** Servers ignored any other field of a v1beta1 CRD, and server-side apply would refuse it. */
    private void keepOnly(JsonNode node, String field, String spaceSeparatedNames) {
        if (!(node instanceof ObjectNode object)) {
            return;
        }
        Set<String> known = Set.of(spaceSeparatedNames.split(" "));
        object.removeNulls();
        for (String name : List.copyOf(object.propertyNames())) {
            if (!known.contains(name)) {
                object.remove(name);
                draft.adjusted(
                        FieldPath.child(field, name),
                        "this has no effect here and is left out",
                        "Remove or correct it");
            }
        }
    }
}
