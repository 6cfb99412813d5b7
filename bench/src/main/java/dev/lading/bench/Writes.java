package dev.lading.bench;

import dev.lading.payload.Annotations;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.AuditEntry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads in the audit log what a contestant did to a release's objects, whatever it said itself. */
record Writes(List<AuditEntry> requests) {
    /** The log names resources and manifests name kinds, so objects that differ only in that are counted together. */
    private record Address(String group, String namespace, String name) {
        static Address of(AuditEntry entry) {
            boolean namespace = entry.group().isEmpty() && entry.resource().equals("namespaces");
            return new Address(entry.group(), namespace ? "" : entry.namespace(), entry.name());
        }

        static Address of(JsonNode object) {
            ObjectId id = ObjectId.of(object);
            return new Address(id.group(), id.is(Kinds.NAMESPACE) ? "" : id.namespace(), id.name());
        }
    }

    long countTo(Release release) {
        Set<Address> addresses = release.objects().stream().map(Address::of).collect(Collectors.toSet());
        return requests.stream()
                .filter(entry -> entry.isWrite() && addresses.contains(Address.of(entry)))
                .count();
    }

    /** Fails unless each new or changed object was written, so that no one wins by leaving work out. */
    void requireAll(Release release, Release installed) {
        Map<Address, Set<String>> resourcesWritten = requests.stream()
                .filter(entry -> entry.isWrite() && entry.code() / 100 == 2)
                .collect(Collectors.groupingBy(
                        Address::of, Collectors.mapping(AuditEntry::resource, Collectors.toSet())));
        Set<ObjectId> existing = installed.objects().stream().map(ObjectId::of).collect(Collectors.toSet());
        List<ObjectId> missed = release.changedSince(installed).stream()
                .filter(object -> !(existing.contains(ObjectId.of(object))
                        && Json.annotation(object, Annotations.CREATE_ONLY).equals("true")))
                .collect(Collectors.groupingBy(Address::of))
                .entrySet()
                .stream()
                .filter(due ->
                        resourcesWritten.getOrDefault(due.getKey(), Set.of()).size()
                                < due.getValue().size())
                .flatMap(due -> due.getValue().stream().map(ObjectId::of))
                .sorted()
                .toList();
        if (!missed.isEmpty()) {
            throw new BenchFailure("it reported success, but the audit log lacks a write among "
                    + missed.subList(0, Math.min(10, missed.size())) + " (" + missed.size() + " in all)");
        }
    }
}
