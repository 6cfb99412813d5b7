package dev.lading.applier.desired;

import dev.lading.payload.Layout;
import java.util.Set;

/**
 * Everything in which the two payload layouts differ once their manifests are selected.
 *
 * @param flattensInstall whether a first install ignores run levels
 * @param workloadsHoldLevels whether a level waits for everything to be ready, or only for CRDs and gates
 * @param forgivesFields whether unknown fields are dropped and required ones filled, as a typed client would
 * @param prunes whether a stateless object that left the payload is deleted
 * @param alwaysEnabled capabilities that cannot be left out
 */
public record Policy(
        boolean flattensInstall,
        boolean workloadsHoldLevels,
        boolean forgivesFields,
        boolean prunes,
        Set<String> alwaysEnabled) {
    /** An old CRD was written for a server that dropped what it did not know, whatever the layout. */
    public boolean dropsUnknownFieldsOf(Target target) {
        return forgivesFields || target.manifest().apiVersion().equals("apiextensions.k8s.io/v1beta1");
    }

    public static Policy of(Layout layout) {
        return switch (layout) {
            case PLAIN -> new Policy(false, true, false, true, Set.of());
            case OPENSHIFT -> new Policy(true, false, true, false, Set.of("Ingress"));
        };
    }
}
