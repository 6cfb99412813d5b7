package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.convert.ApiServer.Reply;
import dev.lading.payload.select.Profile;
import dev.lading.payload.select.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("shared")
class SharedPayloadsTest {
    @Test
    void everySelectedObjectOfBothOpenShiftReleasesIsAccepted() {
        try (ApiServer server = ApiServer.current()) {
            assertThat(refusals(server, selected("openshift-prerequisites.yaml"), Function.identity()))
                    .isEmpty();
            for (String release : List.of("openshift-4.21.0", "openshift-4.22.0")) {
                List<Manifest> manifests = selected(release);
                assertThat(manifests).hasSizeGreaterThan(900);
                assertThat(refusals(server, manifests, TypedDefaults::fill))
                        .as(release)
                        .isEmpty();
            }
        }
    }

    @Tag("tools")
    @ParameterizedTest
    @ValueSource(strings = {"1.21", "1.34"})
    void olmUpgradesFromBetaCrdsToStableOnes(String version) {
        try (ApiServer server = new ApiServer(version)) {
            for (String release : List.of("olm-0.14.1", "olm-0.15.0")) {
                assertThat(refusals(
                                server,
                                selected(release),
                                manifest -> Converter.convert(manifest, server).manifest()))
                        .as(release)
                        .isEmpty();
            }
        }
    }

    private static List<Manifest> selected(String payload) {
        return Selection.of(Fixtures.read(Fixtures.shared(payload)), Profile.defaults())
                .included();
    }

    private static List<String> refusals(
            ApiServer server, List<Manifest> manifests, Function<Manifest, Manifest> prepare) {
        List<String> refusals = new ArrayList<>();
        List<Manifest> rest = new ArrayList<>(manifests.stream().map(prepare).toList());
        for (GroupKind first : List.of(Kinds.NAMESPACE, Kinds.CRD, Kinds.SERVICE_ACCOUNT)) {
            List<Manifest> batch =
                    rest.stream().filter(manifest -> manifest.id().is(first)).toList();
            refusals.addAll(Fixtures.inParallel(batch, manifest -> refusal(server, manifest, false)));
            batch.stream()
                    .filter(manifest -> manifest.id().is(Kinds.CRD))
                    .forEach(crd -> server.awaitEstablished(crd.tree()));
            rest.removeIf(manifest -> manifest.id().is(first));
        }
        refusals.addAll(Fixtures.inParallel(rest, manifest -> refusal(server, manifest, needsController(manifest))));
        refusals.removeIf(String::isEmpty);
        return refusals;
    }

    /** Once stored, these would intercept requests that nothing here answers. */
    private static boolean needsController(Manifest manifest) {
        return manifest.id().group().equals("admissionregistration.k8s.io")
                || manifest.id().is(Kinds.API_SERVICE);
    }

    private static String refusal(ApiServer server, Manifest manifest, boolean dryRun) {
        Reply reply = server.applyDroppingUnknownFields(manifest, dryRun);
        return reply.ok() ? "" : manifest + ": " + reply.message();
    }
}
