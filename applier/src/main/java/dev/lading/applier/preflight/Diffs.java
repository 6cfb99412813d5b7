package dev.lading.applier.preflight;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.fields.FieldChange;
import dev.lading.applier.fields.FieldDiff;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Live;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.write.Body;
import dev.lading.applier.write.Ownership;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields that a write changes, for people to read. */
final class Diffs {
    /** Annotations that only follow from another change. */
    private static final List<String> BOOKKEEPING =
            List.of(Marks.JOB_CONTENT, "deprecated.daemonset.template.generation");

    private Diffs() {}

    /** {@code after} is the server's own result where a dry run gave one; otherwise the manifest stands in for it. */
    static List<FieldChange> of(Change change, Resource resource, @Nullable JsonNode after, Api api, Plan plan) {
        Optional<JsonNode> live = change.live()
                .found()
                .flatMap(seen -> Meta.metadataOnly(seen)
                        ? Live.read(() -> api.find(resource.get(change.id()))).found()
                        : Optional.of(seen));
        if (live.isEmpty()) {
            return List.of();
        }
        ObjectNode body = Body.forUpdate(change, live.get());
        List<FieldChange> fields = new ArrayList<>(
                after != null
                        ? FieldDiff.between(live.get(), after, plan.redactor()::redact)
                        : FieldDiff.between(live.get(), body, plan.redactor()::redact).stream()
                                .filter(field -> field.after() != null)
                                .toList());
        Set<String> shown = fields.stream().map(FieldChange::path).collect(Collectors.toSet());
        removedByAdoption(change, resource, live.get(), body, api, plan).stream()
                .filter(field -> !shown.contains(field.path()))
                .forEach(fields::add);
        return fields.stream()
                .filter(field -> BOOKKEEPING.stream().noneMatch(field.path()::contains))
                .toList();
    }

    /** A dry run cannot follow a change of ownership, but a dry replacement shows which fields no default brings back. */
    private static List<FieldChange> removedByAdoption(
            Change change, Resource resource, JsonNode live, ObjectNode body, Api api, Plan plan) {
        Set<String> absorbed = new Ownership(plan.options()).absorbed(change, live);
        List<String> inherited = ManagedFields.foreignFields(live, Resource.MANAGER).entrySet().stream()
                .filter(owner -> absorbed.contains(owner.getKey()))
                .flatMap(owner -> owner.getValue().stream())
                .toList();
        if (inherited.isEmpty()) {
            return List.of();
        }
        JsonNode defaulted;
        try {
            defaulted = api.send(resource.replace(change.id(), Meta.onlyIfStill(live, body.deepCopy()))
                    .dryRun());
        } catch (ApiException e) {
            defaulted = body;
        }
        return FieldDiff.between(live, defaulted, plan.redactor()::redact).stream()
                .filter(field -> field.after() == null
                        && inherited.stream()
                                .anyMatch(owned -> owned.startsWith(field.path())
                                        || field.path().startsWith(owned)))
                .toList();
    }
}
