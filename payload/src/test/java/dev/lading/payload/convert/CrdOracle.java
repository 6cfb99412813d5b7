package dev.lading.payload.convert;

import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.convert.ApiServer.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds a converted CRD on a current server to what the original does on Kubernetes 1.21. */
final class CrdOracle implements AutoCloseable {
    private final ApiServer legacy = ApiServer.legacy();
    private final ApiServer current = ApiServer.current();
    final Queue<String> disagreements = new ConcurrentLinkedQueue<>();
    final AtomicInteger kept = new AtomicInteger();
    final AtomicInteger refused = new AtomicInteger();
    final AtomicInteger nullsDropped = new AtomicInteger();
    final AtomicInteger loosened = new AtomicInteger();

    record Installed(Manifest original, Conversion conversion) {}

    /** Installs each CRD that 1.21 accepts on both servers. */
    List<Installed> install(List<Manifest> crds) {
        List<Installed> installed = Fixtures.inParallel(crds, this::install).stream()
                .flatMap(List::stream)
                .toList();
        for (Installed crd : installed) {
            legacy.awaitEstablished(crd.original().tree());
            current.awaitEstablished(crd.conversion().manifest().tree());
        }
        return installed;
    }

    void compareGenerated(Installed crd, int count) {
        JsonNode spec = crd.original().expanded().path("spec");
        var values = new RandomValues(new Dice(crd.original().id().name().hashCode()));
        JsonNode converted = crd.conversion().manifest().tree().path("spec");
        // No webhook runs here, so only the stored version of such a CRD can be written.
        String usable = converted.at("/conversion/webhook").isObject() ? "storage" : "served";
        List<JsonNode> versions = Json.items(converted, "/versions").stream()
                .filter(version -> version.path(usable).booleanValue())
                .toList();
        for (int i = 0; i < count; i++) {
            String version = Json.text(versions.get(i % versions.size()), "/name");
            ObjectNode instance = values.object(originalSchema(spec, version), 0);
            instance.put("apiVersion", Json.text(spec, "/group") + "/" + version);
            instance.put("kind", Json.text(spec, "/names/kind"));
            instance.putObject("metadata").put("name", "random-" + i);
            compare(crd, instance);
        }
    }

    void compare(Installed crd, ObjectNode instance) {
        boolean couldBeApplied = legacy.tryApply(instance).ok();
        Reply before = legacy.create(instance);
        if (!before.ok()) {
            compareRefusal(crd, instance, before);
            return;
        }
        kept.incrementAndGet();
        List<Reply> writes = new ArrayList<>();
        // Server-side apply is stricter than create on either server, as with a null in a set.
        if (couldBeApplied) {
            writes.add(current.tryApply(before.content()));
            writes.removeIf(reply -> passedOnlyByItsFormat(crd, reply));
        }
        writes.add(current.create(instance));
        for (Reply after : writes) {
            if (!after.ok()) {
                disagree(crd, "now refuses " + instance + ": " + after.message());
                return;
            }
            if (!after.content().equals(before.content())) {
                disagree(crd, "stored " + before.content() + " but now " + after.content());
                return;
            }
        }
    }

    @Override
    public String toString() {
        return "%s instances kept alike, %s refused by both, %s valid once nulls are dropped, %s reported as loosened"
                .formatted(kept, refused, nullsDropped, loosened);
    }

    @Override
    public void close() {
        legacy.close();
        current.close();
    }

    private List<Installed> install(Manifest original) {
        if (!legacy.tryCreate(original.tree()).ok()) {
            return List.of();
        }
        legacy.applyDroppingUnknownFields(original, false).accepted();
        var crd = new Installed(original, Converter.convert(original, current));
        Reply reply = current.apply(crd.conversion().manifest().tree());
        if (!reply.ok()) {
            disagree(crd, "is refused: " + reply.message());
            return List.of();
        }
        return List.of(crd);
    }

    private void compareRefusal(Installed crd, ObjectNode instance, Reply before) {
        Reply after = current.tryCreate(instance);
        if (!after.ok()) {
            refused.incrementAndGet();
        } else if (legacy.tryCreate(after.content()).ok()) {
            nullsDropped.incrementAndGet();
        } else if (reportedAsLoosened(crd, before.message())) {
            loosened.incrementAndGet();
        } else {
            disagree(crd, "now accepts " + instance + ", refused before: " + before.message());
        }
    }

    /** Beside a string format, validation lets any string or list through, whatever the type. Apply does not. */
    private static boolean passedOnlyByItsFormat(Installed crd, Reply applied) {
        return applied.message().matches("(?s).*: expected \\w+, got .*")
                && crd.original().tree().toString().matches(".*\"format\":\"(byte|date-time)\".*");
    }

    private static boolean reportedAsLoosened(Installed crd, String refusal) {
        return crd.conversion().findings().stream()
                .filter(finding -> finding.rule().equals("loosened-validation"))
                .map(Finding::field)
                .anyMatch(field ->
                        !field.endsWith("openAPIV3Schema.properties.metadata") || refusal.contains("metadata"));
    }

    private static JsonNode originalSchema(JsonNode spec, String version) {
        List<JsonNode> schemas = new ArrayList<>(List.of(spec.at("/validation/openAPIV3Schema")));
        Json.items(spec, "/versions").stream()
                .filter(candidate -> Json.text(candidate, "/name").equals(version) && candidate.has("schema"))
                .forEach(own -> schemas.add(own.at("/schema/openAPIV3Schema")));
        return schemas.getLast();
    }

    private void disagree(Installed crd, String how) {
        disagreements.add(crd.original() + " " + how);
    }
}
