package dev.lading.payload.lint;

import dev.lading.payload.Annotations;
import dev.lading.payload.Manifest;
import dev.lading.payload.select.Capabilities;
import dev.lading.payload.select.Exclusion;
import dev.lading.payload.select.Profile;
import java.util.List;
import java.util.function.BiConsumer;

/** A slip that keeps a manifest out of every cluster, where no other rule would see it. */
final class SelectionMistakes {
    private static final String RULE = "excluded-by-mistake";

    private SelectionMistakes() {}

    static void check(Exclusion exclusion, Report report) {
        Manifest manifest = exclusion.manifest();
        Field annotations = Field.root(manifest).get("metadata").get("annotations");
        String profile = Annotations.INCLUDE_PREFIX + Profile.DEFAULT_CLUSTER_PROFILE;
        BiConsumer<String, String> suggest = (key, meant) -> report.warning(
                RULE,
                annotations.pathTo(key),
                manifest.id() + " is left out: it " + exclusion.reason(),
                "Did you mean " + meant + "?");
        for (String key : annotations.node().propertyNames()) {
            if (!key.startsWith(Annotations.EXCLUDE_PREFIX)) {
                Spelling.meant(key, List.of(profile)).ifPresent(meant -> suggest.accept(key, meant));
            }
        }
        Spelling.meant(manifest.annotation(profile), List.of("true"))
                .ifPresent(_ -> suggest.accept(profile, "\"true\""));
        for (String set : manifest.annotation(Annotations.FEATURE_SET).split(",", -1)) {
            Spelling.meant(set.strip(), Profile.FEATURE_SETS)
                    .ifPresent(meant -> suggest.accept(Annotations.FEATURE_SET, meant));
        }
        for (String capability : exclusion.missingCapabilities()) {
            Spelling.meant(capability, Capabilities.known())
                    .ifPresent(meant -> suggest.accept(Annotations.CAPABILITY, meant));
        }
    }
}
