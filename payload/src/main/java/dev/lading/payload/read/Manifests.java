package dev.lading.payload.read;

import dev.lading.payload.Finding;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import dev.lading.payload.decode.Document;
import dev.lading.payload.decode.Section;
import dev.lading.payload.decode.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds the objects in documents: skips empty ones, opens Lists and insists on an identity. */
final class Manifests implements Sink {
    private static final Pattern API_VERSION = Pattern.compile("(?:[a-zA-Z0-9.-]+/)?[a-zA-Z0-9-]+");
    private static final Pattern KIND = Pattern.compile("[A-Za-z][A-Za-z0-9-]*");
    /** A name becomes part of a URL and of messages. */
    private static final Pattern NAME = Pattern.compile("(?!\\.\\.?$)[^/%\\p{Cc}]+");

    private final Budget budget;
    private final List<Manifest> manifests = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    private Manifests(Budget budget) {
        this.budget = budget;
    }

    static Parsed in(Section section, Budget budget) {
        Manifests found = new Manifests(budget);
        section.decode(found);
        return new Parsed(found.manifests, found.findings);
    }

    @Override
    public int valuesHeld() {
        return budget.values();
    }

    @Override
    public void accept(Document document) {
        findings.addAll(document.warnings());
        if (Renderers.isKustomization(document)) {
            findings.add(Renderers.kustomization("", document.place().file()));
        } else if (!document.root().isNull()) {
            Lists.forEachItem(document.root(), item -> add(item, document.placeOf(item)));
        }
    }

    private void add(JsonNode node, Place place) {
        if (!(node instanceof ObjectNode object)) {
            budget.count(place);
            String fix = node.isArray() ? "Separate objects with ---, or put them in the items of a List" : "";
            findings.add(Finding.error(
                    "not-a-manifest", place, "", "expected an object with apiVersion, kind and metadata", fix));
        } else if (identified(object, place)) {
            Schemas.replace(object, Schemas::seal);
            Manifest manifest = new Manifest(place, object);
            budget.charge(manifest);
            manifests.add(manifest);
        } else {
            budget.count(place);
        }
    }

    private boolean identified(ObjectNode object, Place place) {
        int before = findings.size();
        if (!object.has("apiVersion") && !object.has("kind")) {
            findings.add(Finding.error(
                    "not-a-manifest",
                    place,
                    "",
                    "has no apiVersion and no kind",
                    "Add them, or move the file out of the payload"));
            return false;
        }
        require(object.path("apiVersion"), "apiVersion", API_VERSION, "is not a version or group/version", place);
        require(object.path("kind"), "kind", KIND, "must be ASCII letters and digits, such as ConfigMap", place);
        JsonNode metadata = object.path("metadata");
        String badName = "cannot be . or .., or hold /, % or a control character";
        if (metadata.has("generateName") && !metadata.has("name")) {
            findings.add(Finding.error(
                    "identity",
                    place,
                    "metadata.generateName",
                    "cannot be applied, since each run would make a new object",
                    "Set metadata.name"));
        } else {
            require(metadata.path("name"), "metadata.name", NAME, badName, place);
        }
        if (!isBlank(metadata.path("namespace"))) {
            require(metadata.path("namespace"), "metadata.namespace", NAME, badName, place);
        }
        return findings.size() == before;
    }

    private void require(JsonNode value, String field, Pattern form, String complaint, Place place) {
        if (isBlank(value)) {
            findings.add(Finding.error("identity", place, field, "is missing", ""));
        } else if (!value.isString()) {
            findings.add(
                    Finding.error("identity", place, field, "is not a string", value.isContainer() ? "" : "Quote it"));
        } else if (!form.matcher(value.stringValue()).matches()) {
            findings.add(Finding.error("identity", place, field, complaint, ""));
        }
    }

    private static boolean isBlank(JsonNode value) {
        return value.isMissingNode()
                || value.isNull()
                || (value.isString() && value.stringValue().isEmpty());
    }
}
