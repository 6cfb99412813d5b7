package dev.lading.applier.operator.records;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.updates.UpgradeAnnotations;
import dev.lading.payload.select.Capabilities;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What is wrong with a ClusterVersion's spec. The offending fields are ignored. */
public final class SpecValidation {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private SpecValidation() {}

    public static List<String> mistakes(ClusterVersion version) {
        List<String> mistakes = new ArrayList<>();
        if (!version.clusterId().isEmpty() && !UUID.matcher(version.clusterId()).matches()) {
            mistakes.add("spec.clusterID must be a UUID");
        }
        capabilities(version).ifPresent(mistakes::add);
        new UpgradeAnnotations(version).mistake().ifPresent(mistakes::add);
        return mistakes;
    }

    /** Capabilities that cannot be understood give way to those that are enabled already. */
    public static ClusterVersion usable(ClusterVersion version) {
        if (capabilities(version).isEmpty()) {
            return version;
        }
        ObjectNode tree = version.tree();
        ArrayNode enabled = tree.withObjectProperty("spec")
                .putObject("capabilities")
                .put("baselineCapabilitySet", "None")
                .putArray("additionalEnabledCapabilities");
        version.enabledCapabilities().stream().sorted().forEach(enabled::add);
        return ClusterVersion.of(tree);
    }

    private static Optional<String> capabilities(ClusterVersion version) {
        try {
            var _ = Capabilities.enabledBy(version.baselineCapabilitySet(), version.additionalCapabilities());
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of("spec.capabilities: " + e.getMessage());
        }
    }
}
