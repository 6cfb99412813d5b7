package dev.lading.payload.lint;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The Secrets that a payload holds, or asks something to make. */
final class SecretProviders {
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9.-]*");

    private final Set<ObjectId> provided = new HashSet<>();

    SecretProviders(List<Manifest> manifests) {
        for (Manifest manifest : manifests) {
            String namespace = manifest.id().namespace();
            names(manifest).forEach(name -> provided.add(ObjectId.of(Kinds.SECRET, namespace, name)));
            // OpenShift's CredentialsRequest makes a Secret in another namespace.
            Field target = Field.root(manifest).get("spec").get("secretRef");
            provided.add(ObjectId.of(Kinds.SECRET, target.text("namespace"), target.text("name")));
        }
    }

    boolean provide(ObjectId secret) {
        return provided.contains(secret);
    }

    private static Stream<String> names(Manifest manifest) {
        JsonNode tree = manifest.tree();
        ObjectId id = manifest.id();
        return switch (id.kind()) {
            case "Secret", "SealedSecret" -> Stream.of(id.name());
            case "ExternalSecret" -> Stream.of(id.name(), Json.text(tree, "/spec/target/name"));
            case "Certificate" -> Stream.of(Json.text(tree, "/spec/secretName"));
            case "Service" ->
                Stream.of("alpha", "beta")
                        .map(stage ->
                                manifest.annotation("service." + stage + ".openshift.io/serving-cert-secret-name"));
            // A Job that is told a Secret's name is taken to make it, as certificate generators do.
            case "Job", "CronJob" ->
                Field.containers(manifest).stream()
                        .flatMap(SelectedPods::settings)
                        .flatMap(text -> NAME.matcher(text).results().map(MatchResult::group));
            default -> Stream.empty();
        };
    }
}
