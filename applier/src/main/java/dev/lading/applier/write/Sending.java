package dev.lading.applier.write;

import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Manifest;
import dev.lading.payload.convert.UnknownFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One server-side apply, real or dry. */
public final class Sending {
    private Sending() {}

    /**
     * Sends the body. With {@code forgiving}, fields that the server does not know are dropped, each one reported to
     * {@code dropped}, and the rest is sent again.
     */
    public static JsonNode apply(
            Target target,
            ObjectNode body,
            Function<ObjectNode, JsonNode> send,
            boolean forgiving,
            Consumer<String> dropped) {
        ObjectNode remaining = body;
        while (true) {
            try {
                return send.apply(remaining);
            } catch (ApiException e) {
                if (!forgiving || !e.is(Fault.INVALID)) {
                    throw e;
                }
                UnknownFields.Dropped less = UnknownFields.drop(
                                new Manifest(target.manifest().place(), remaining), e.message())
                        .orElseThrow(() -> e);
                less.fields().forEach(field -> dropped.accept("the unknown field " + field + " is dropped"));
                remaining = less.manifest().tree();
            }
        }
    }

    /** Adds to a refusal the fields of other managers that it is about, since nothing in the manifest explains those. */
    public static ApiException withLeftovers(ApiException refusal, JsonNode live) {
        List<String> refused = refusal.causes().stream()
                .map(ApiException.Cause::field)
                .filter(field -> field.contains("."))
                .toList();
        List<String> leftovers = new ArrayList<>();
        ManagedFields.foreignFields(live, Resource.MANAGER)
                .forEach((manager, fields) -> fields.stream()
                        .filter(field -> refused.stream().anyMatch(other -> FieldNames.overlap(field, other)))
                        .forEach(field -> leftovers.add(field + " (set by " + manager + ")")));
        return leftovers.isEmpty()
                ? refusal
                : refusal.withMessage(refusal.message() + "; the live object also has " + String.join(", ", leftovers)
                        + ", which an apply does not remove");
    }
}
