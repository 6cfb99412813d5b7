package dev.lading.applier.updates;

import dev.lading.applier.options.Check;
import java.util.List;
import java.util.Set;

/**
 * A release to move to.
 *
 * @param version what the payload must be; empty when any will do
 * @param image empty for the local payload that the operator was started with
 * @param forced whether the waivers come from OpenShift's {@code force: true}
 * @param risks lines for the history entry
 */
public record Goal(
        String version, String image, Set<Check> waivers, boolean forced, boolean needsApproval, List<String> risks) {

    public static Goal of(String version, String image) {
        return new Goal(version, image, Set.of(), false, false, List.of());
    }
}
