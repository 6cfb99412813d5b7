package dev.lading.payload.select;

import dev.lading.payload.Annotations;
import dev.lading.payload.Directives;
import dev.lading.payload.Manifest;
import dev.lading.payload.Payload;
import dev.lading.payload.PayloadException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A payload's manifests sorted into those to apply, those to delete and those left out, each in file order. */
public record Selection(List<Manifest> included, List<Manifest> deletions, List<Exclusion> excluded) {
    /** @throws PayloadException when a selected manifest's delete annotation is not {@code "true"} */
    public static Selection of(Payload payload, Profile profile) {
        Rules rules = new Rules(payload, profile);
        List<Manifest> included = new ArrayList<>();
        List<Manifest> deletions = new ArrayList<>();
        List<Exclusion> excluded = new ArrayList<>();
        for (Manifest manifest : payload.manifests()) {
            Optional<String> reason = rules.reasonToExclude(manifest);
            Set<String> missing = new TreeSet<>(Capabilities.of(manifest));
            missing.removeAll(profile.capabilities());
            if (reason.isPresent()) {
                excluded.add(new Exclusion(manifest, reason.get(), Set.of()));
            } else if (!missing.isEmpty()) {
                String message = "needs a capability that is not enabled: " + String.join(", ", missing);
                excluded.add(new Exclusion(manifest, message, Collections.unmodifiableSet(missing)));
            } else if (isDeletion(manifest, payload)) {
                deletions.add(manifest);
            } else {
                included.add(manifest);
            }
        }
        return new Selection(List.copyOf(included), List.copyOf(deletions), List.copyOf(excluded));
    }

    private static boolean isDeletion(Manifest manifest, Payload payload) {
        try {
            return !manifest.annotation(Annotations.DELETE).isEmpty()
                    && Directives.of(manifest).delete();
        } catch (PayloadException e) {
            throw new PayloadException(payload.fields().locate(e.findings()));
        }
    }
}
