package dev.lading.applier.state;

import dev.lading.applier.options.Choices;
import dev.lading.applier.options.Options;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Json;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The flags that decide what a payload selects and where it goes. They are kept on the ClusterVersion, with a copy in
 * the inventory, so that a later run which leaves them out does not quietly apply another variant.
 */
public record Remembered(String namespace, Choices choices) {
    private static final String ANNOTATION = "lading.dev/settings";

    public static final Remembered NOTHING = new Remembered("", Choices.NONE);

    /** @throws RefusedException when someone has edited them into nonsense */
    public static Remembered in(ClusterVersion version) {
        try {
            JsonNode settings = Json.MAPPER.readTree(Json.annotation(version.tree(), ANNOTATION));
            return new Remembered(
                    Json.text(settings, "/namespace"),
                    new Choices(
                            Json.text(settings, "/profile"),
                            Json.text(settings, "/exclude"),
                            Json.text(settings, "/featureSet"),
                            Set.copyOf(Json.texts(settings, "/featureGates")),
                            version.baselineCapabilitySet(),
                            version.additionalCapabilities()));
        } catch (JacksonException | IllegalArgumentException e) {
            throw new RefusedException("ClusterVersion " + version.name()
                    + " is invalid: correct its spec.capabilities, or its annotation " + ANNOTATION
                    + (e instanceof JacksonException ? ", which is not JSON" : " (" + e.getMessage() + ")"));
        }
    }

    /** Whether the ClusterVersion has them, which a new one does not. */
    static boolean areIn(ClusterVersion version) {
        return !Json.annotation(version.tree(), ANNOTATION).isEmpty();
    }

    /** Reads {@link #text}. It is only a spare copy, so a damaged one counts as none. */
    static Remembered parse(String text) {
        try {
            return in(ClusterVersion.of(Json.MAPPER.readTree(text)));
        } catch (JacksonException | RefusedException e) {
            return NOTHING;
        }
    }

    String text() {
        return Json.MAPPER.writeValueAsString(patch());
    }

    public Remembered overriddenBy(Options options) {
        return new Remembered(
                options.namespace().isEmpty() ? namespace : options.namespace(),
                options.choices().orElse(choices));
    }

    /** The merge patch that stores them. Capabilities go where OpenShift keeps them. */
    public ObjectNode patch() {
        ObjectNode settings = Json.object()
                .put("namespace", namespace)
                .put("profile", choices.clusterProfile())
                .put("exclude", choices.exclude())
                .put("featureSet", choices.featureSet());
        choices.featureGates().forEach(settings.putArray("featureGates")::add);
        ObjectNode patch = Json.object();
        patch.withObject("/metadata/annotations").put(ANNOTATION, Json.MAPPER.writeValueAsString(settings));
        if (!choices.baselineCapabilitySet().isEmpty()) {
            patch.withObject("/spec/capabilities").put("baselineCapabilitySet", choices.baselineCapabilitySet());
        }
        choices.capabilities()
                .forEach(name -> patch.withArray("/spec/capabilities/additionalEnabledCapabilities")
                        .add(name));
        return patch;
    }
}
