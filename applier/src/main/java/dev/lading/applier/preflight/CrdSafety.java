package dev.lading.applier.preflight;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.fields.SchemaLoss;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Live;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.OwnCrds;
import dev.lading.applier.write.FieldNames;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A CRD may change only in ways that keep what its instances have stored. */
final class CrdSafety {
    private static final int SHOWN = 5;

    private CrdSafety() {}

    static Reviewed check(Cluster cluster, Plan plan, Change change) {
        Optional<JsonNode> found = change.live()
                .found()
                .filter(live -> change.id().is(Kinds.CRD)
                        && change.action() != Action.DELETE
                        && change.action() != Action.CREATE);
        if (found.isEmpty()) {
            return Reviewed.passed(change);
        }
        if (Meta.metadataOnly(found.get())) {
            return Reviewed.refused(
                    change,
                    Check.CRD_DATA_LOSS,
                    "the live CRD could not be read, so its instances could not be checked");
        }
        Crd live = new Crd(found.get());
        return storedVersions(change, live).then(checked -> lostFields(cluster, plan, checked, live));
    }

    private static Reviewed storedVersions(Change change, Crd live) {
        Crd wanted = new Crd(change.target().tree());
        List<String> dropped = live.droppedBy(wanted);
        if (live.mustMigrateTo(wanted)) {
            return Reviewed.passed(change.noting("its instances are first migrated from " + String.join(", ", dropped)
                    + " to " + wanted.storageVersion()));
        }
        List<String> stranded =
                dropped.stream().filter(live.storedVersions()::contains).toList();
        return stranded.isEmpty()
                ? Reviewed.passed(change)
                : Reviewed.refused(
                        change,
                        Check.CRD_STORED_VERSION,
                        "it drops " + String.join(", ", stranded)
                                + ", in which instances may be stored, and the cluster does not serve "
                                + wanted.storageVersion()
                                + " yet, so they cannot be migrated. Apply a release that has both versions first");
    }

    private static Reviewed lostFields(Cluster cluster, Plan plan, Change change, Crd live) {
        Crd wanted = new Crd(change.target().modern().expanded());
        if (wanted.preservesUnknownFields()
                || live.servedVersions().isEmpty()
                || !Json.label(live.tree(), OwnCrds.LABEL).isEmpty()) {
            return Reviewed.passed(change);
        }
        List<String> losses = new ArrayList<>();
        try {
            for (String version : versionsToRead(live, wanted)) {
                List<JsonNode> narrower = schemasAhead(live, wanted, version)
                        .filter(schema ->
                                live.preservesUnknownFields() || SchemaLoss.mayLose(live.schema(version), schema))
                        .toList();
                if (!narrower.isEmpty()) {
                    losses.addAll(losses(cluster, plan, live.resource(version), narrower));
                }
            }
        } catch (ApiException e) {
            if (!Live.isLocal(e)) {
                throw e;
            }
            return Reviewed.refused(
                    change,
                    Check.CRD_DATA_LOSS,
                    "its schema drops fields, and its instances could not be read: " + e.message());
        }
        return losses.isEmpty()
                ? Reviewed.passed(change)
                : Reviewed.refused(
                        change,
                        Check.CRD_DATA_LOSS,
                        "under the new schema stored objects would lose fields: "
                                + firstFew(losses.stream().distinct().toList(), "; "));
    }

    /** Without a webhook, reading at another version than the stored one would prune the very fields in question. */
    private static List<String> versionsToRead(Crd live, Crd wanted) {
        List<String> served = live.servedVersions();
        List<String> stored =
                live.storedVersions().stream().filter(served::contains).toList();
        if (!wanted.convertsByWebhook() && !stored.isEmpty()) {
            return stored;
        }
        return List.of(Stream.of(wanted.storageVersion(), live.storageVersion())
                .filter(served::contains)
                .findFirst()
                .orElse(served.getFirst()));
    }

    /** Without a webhook, conversion only changes the apiVersion, so each write prunes by its storage schema. */
    private static Stream<JsonNode> schemasAhead(Crd live, Crd wanted, String readAt) {
        String writtenAt = wanted.convertsByWebhook() ? readAt : wanted.storageVersion();
        boolean rewrittenUnderLiveSchema = live.mustMigrateTo(wanted) && !live.preservesUnknownFields();
        return Stream.concat(
                Stream.of(wanted.schema(writtenAt)),
                rewrittenUnderLiveSchema ? Stream.of(live.schema(writtenAt)) : Stream.empty());
    }

    private static Collection<String> losses(Cluster cluster, Plan plan, Resource instances, List<JsonNode> schemas) {
        Set<String> losses = new LinkedHashSet<>();
        Set<ObjectId> rewritten = plan.writes().stream()
                .map(Change::id)
                .filter(id -> id.is(instances.groupKind()))
                .collect(Collectors.toSet());
        cluster.api()
                .pages(
                        instances.list("", false),
                        losses::clear,
                        page -> page.forEach(instance -> schemas.forEach(
                                schema -> loss(instance, schema, rewritten).ifPresent(losses::add))));
        return losses;
    }

    /** A field that only Lading set, on an object that it is about to rewrite, is the payload's to take away. */
    private static Optional<String> loss(JsonNode instance, JsonNode schema, Set<ObjectId> rewritten) {
        List<String> lost = SchemaLoss.lostFields(schema, instance);
        ObjectId id = ObjectId.of(instance);
        if (!lost.isEmpty()
                && rewritten.contains(id)
                && !ManagedFields.fingerprint(instance, Resource.MANAGER).isEmpty()) {
            List<String> foreign = ManagedFields.foreignFields(instance, Resource.MANAGER).values().stream()
                    .flatMap(List::stream)
                    .toList();
            lost = lost.stream()
                    .filter(field -> field.startsWith("status")
                            || foreign.stream().anyMatch(other -> FieldNames.overlap(field, other)))
                    .toList();
        }
        return lost.isEmpty() ? Optional.empty() : Optional.of(id + " loses " + firstFew(lost, ", "));
    }

    private static String firstFew(List<String> items, String separator) {
        return String.join(separator, items.subList(0, Math.min(SHOWN, items.size())))
                + (items.size() > SHOWN ? " and " + (items.size() - SHOWN) + " more" : "");
    }
}
