package dev.lading.applier.desired;

import dev.lading.applier.options.Options;
import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.convert.ServedApis;
import dev.lading.payload.select.Profile;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * What a payload's reading depends on in the cluster that it is meant for.
 *
 * @param namespaced the scope of a manifest's kind, where the cluster knows it
 * @param namespace for manifests that name none
 * @param requested the profile that was asked for
 * @param enabledBefore capabilities that are on already, and so stay on
 * @param installed the objects that the release has now
 * @param proxy the Proxy {@code cluster}; asked for only when a manifest needs it
 */
public record Surroundings(
        ServedApis served,
        Function<Manifest, Optional<Boolean>> namespaced,
        String namespace,
        Profile requested,
        Set<String> enabledBefore,
        Set<ObjectId> installed,
        Supplier<JsonNode> proxy) {
    /** An empty cluster that serves these APIs. */
    public static Surroundings offline(Options options, ServedApis served) {
        return new Surroundings(
                served,
                _ -> Optional.empty(),
                options.namespace().isEmpty() ? "default" : options.namespace(),
                options.choices().profile(),
                Set.of(),
                Set.of(),
                Json::object);
    }
}
