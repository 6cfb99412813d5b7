package dev.lading.payload.select;

import static dev.lading.payload.Fixtures.annotated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Fixtures;
import dev.lading.payload.Payload;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
    private static final String INCLUDED = "include.release.openshift.io/self-managed-high-availability: 'true'";
    private static final Profile PROFILE = new Profile(
            Profile.DEFAULT_CLUSTER_PROFILE,
            "hosted",
            "",
            Set.of("Fast"),
            Capabilities.enabledBy("v4.11", List.of("Console")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            other: x                                              |
            include.release.openshift.io/hypershift: 'true'       | lacks include.release.openshift.io/self-managed
            exclude.release.openshift.io/hosted: 'true'           | has exclude.release.openshift.io/hosted
            exclude.release.openshift.io/other: 'true'            |
            release.openshift.io/feature-set: 'OKD,Default'       |
            release.openshift.io/feature-set: OKD                 | is for feature set OKD, not Default
            release.openshift.io/feature-set: 'Default,Next'      | unknown feature set Next
            release.openshift.io/feature-gate: 'Fast,-Slow'       |
            release.openshift.io/feature-gate: 'Fast,Slow'        | needs feature gate Slow enabled
            release.openshift.io/feature-gate: -Fast              | needs feature gate Fast disabled
            release.openshift.io/feature-gate: Fast, release.openshift.io/feature-set: Default | both
            release.openshift.io/major-version: '4'               | only CRDs and FeatureGates
            capability.openshift.io/name: MachineAPI+Console      |
            capability.openshift.io/name: MachineAPI+Storage      | not enabled: Storage
            """)
    void givesAReasonForEachExclusion(String annotations, String reason) {
        Selection selection = Selection.of(Fixtures.read(annotated("a", annotations)), PROFILE);
        if (reason == null) {
            assertThat(selection.included()).hasSize(1);
        } else {
            assertThat(selection.excluded())
                    .map(Exclusion::reason)
                    .singleElement()
                    .asString()
                    .contains(reason);
        }
    }

    @ParameterizedTest
    @CsvSource({"'4,5',1", "5,0", "-5,1", "-4,0", "'4,-4',0", "four,0"})
    void comparesMajorVersionsWithThePayloads(String majors, int included) {
        Payload payload = Fixtures.files(
                "release-metadata",
                "{\"version\": \"4.2.0\"}",
                "gate.yaml",
                "{apiVersion: config.openshift.io/v1, kind: FeatureGate, metadata: {name: cluster, annotations: {release.openshift.io/major-version: '%s'}}}"
                        .formatted(majors));
        assertThat(Selection.of(payload, PROFILE).included()).hasSize(included);
    }

    @Test
    void theOpenShiftLayoutDropsUnannotatedManifestsAndItsOwnOperator() {
        Selection selection = Selection.of(
                Fixtures.files(
                        "manifests/cvo.yaml",
                                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: cluster-version-operator, namespace: openshift-cluster-version, annotations: {%s}}}"
                                        .formatted(INCLUDED),
                        "release-manifests/a.yaml", annotated("kept", INCLUDED),
                        "release-manifests/b.yaml", annotated("bare", ""),
                        "release-manifests/c.yaml",
                                annotated("gone", INCLUDED + ", release.openshift.io/delete: 'true'")),
                PROFILE);
        assertThat(Fixtures.names(selection.included())).containsExactly("kept");
        assertThat(Fixtures.names(selection.deletions())).containsExactly("gone");
        assertThat(selection.excluded())
                .map(exclusion -> exclusion.manifest().id().name())
                .containsExactly("cluster-version-operator", "bare");
    }

    @Test
    void namesMissingCapabilitiesOnlyWhenNothingElseExcludes() {
        String storage = "capability.openshift.io/name: Storage";
        Payload payload = Fixtures.files(
                "a.yaml",
                annotated("a", storage),
                "b.yaml",
                annotated("b", storage + ", release.openshift.io/feature-set: OKD"));
        assertThat(Selection.of(payload, PROFILE).excluded())
                .map(Exclusion::missingCapabilities)
                .containsExactly(Set.of("Storage"), Set.of());
    }

    @Test
    void refusesUnknownSettings() {
        assertThatThrownBy(() -> PROFILE.withFeatureSet("Preview")).hasMessageContaining("TechPreviewNoUpgrade");
        assertThatThrownBy(() -> Capabilities.enabledBy("v3", List.of())).hasMessageContaining("vCurrent");
    }
}
