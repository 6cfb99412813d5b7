package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Json;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** CRDs change, and what users stored under them stays. */
class CrdUpgradeTest {
    private static final String ALPHA = widgetCrd(version("v1alpha1", true, "a"));
    private static final String BOTH = widgetCrd(version("v1alpha1", false, "a"), version("v1", true, "a"));
    private static final String FINAL = widgetCrd(version("v1", true, "a"));

    @AutoClose
    final Bed bed = new Bed();

    final String crd = bed.text("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.$N.example.com");

    @Test
    void aNewFieldArrivesTogetherWithItsSchema() {
        bed.complete(bed.payload("1.0.0", "all.yaml", FINAL + widget("v1", "name: w", "a: b")));
        Loaded next = bed.payload(
                "1.0.1", "all.yaml", widgetCrd(version("v1", true, "a", "x")) + widget("v1", "name: w", "a: b, x: z"));

        assertThat(bed.plan(next).changes().getLast().unchecked()).isEqualTo("its CRD changes first");
        bed.complete(next);

        assertThat(bed.api
                        .get(bed.path("$N.example.com/v1", "widgets", "w"))
                        .at("/spec/x")
                        .asString())
                .isEqualTo("z");
    }

    @Test
    void aMigrationThatWouldPruneAStoredFieldIsRefused() {
        bed.complete(
                bed.payload("1.0.0", "all.yaml", widgetCrd(version("v1alpha1", true, "a"), version("v1", false, "b"))));
        usersWidget("v1alpha1", "precious");

        assertThat(bed.refusals(bed.payload("1.0.1", "all.yaml", FINAL)))
                .singleElement()
                .asString()
                .contains("[crd-data-loss]", "spec.a");
    }

    @Test
    void anInstanceWaitsForTheNewVersionOfACrdInALaterLevel() {
        bed.complete(bed.payload(
                "1.0.0", "crds/all.yaml", ALPHA, "0000_20_a_all.yaml", widget("v1alpha1", "name: w", "a: b")));

        bed.complete(
                bed.payload("1.0.1", "crds/all.yaml", BOTH, "0000_20_a_all.yaml", widget("v1", "name: w", "a: c")));

        assertThat(bed.api
                        .get(bed.path("$N.example.com/v1", "widgets", "w"))
                        .at("/spec/a")
                        .asString())
                .isEqualTo("c");
    }

    @Test
    void aDeadConversionWebhookDoesNotBlockTheReleaseThatMendsIt() {
        String instances = widget("v1alpha1", "name: one", "") + widget("v1alpha1", "name: two", "");
        bed.complete(bed.payload("1.0.0", "all.yaml", ALPHA + instances));
        String converting = BOTH.replace(
                "scope:",
                "conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: $N, name: hook}}}}, scope:");
        bed.kubectl(converting, "apply", "--server-side", "--force-conflicts", "-f", "-");
        await().until(() -> bed.sandbox
                .kubectl("get", "--raw", bed.path("$N.example.com/v1", "widgets", "one"))
                .stderr()
                .contains("conversion webhook"));

        Outcome outcome = bed.complete(
                bed.payload("1.0.1", "all.yaml", converting + instances + service("hook") + deployment("hook", "")));

        assertThat(outcome.actions()).containsEntry(Action.CREATE, 2);
    }

    @Test
    void aDroppedVersionsInstancesAndTheirOwnershipAreMigratedFirst() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ALPHA));
        usersWidget("v1alpha1", "kept");
        assertThat(bed.refusals(bed.payload("1.0.2", "all.yaml", FINAL)))
                .extracting(Problem::check)
                .containsExactly(Check.CRD_STORED_VERSION);
        bed.complete(bed.payload("1.0.1", "all.yaml", BOTH));

        bed.complete(bed.payload("1.0.2", "all.yaml", FINAL));

        assertThat(Json.texts(bed.api.get(crd), "/status/storedVersions")).containsExactly("v1");
        JsonNode migrated = bed.api.get(bed.path("$N.example.com/v1", "widgets", "users"));
        assertThat(migrated.at("/spec/a").asString()).isEqualTo("kept");
        assertThat(migrated.toString()).doesNotContain("v1alpha1");
        assertThat(usersWidget("v1", "again").at("/spec/a").asString()).isEqualTo("again");
    }

    @Test
    void theWayBackMigratesInstancesToTheOldVersion() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ALPHA));
        bed.apply(bed.payload("1.0.1", "all.yaml", BOTH), bed.options().waits(false));
        usersWidget("v1", "kept");

        bed.complete(bed.payload("1.0.0", "all.yaml", ALPHA));

        assertThat(bed.api
                        .get(bed.path("$N.example.com/v1alpha1", "widgets", "users"))
                        .at("/spec/a")
                        .asString())
                .isEqualTo("kept");
    }

    @Test
    void aSchemaMayDropAFieldOnlyIfNoUserStoredIt() {
        bed.complete(bed.payload(
                "1.0.0", "all.yaml", widgetCrd(version("v1", true, "a", "b")) + widget("v1", "name: ours", "b: c")));
        usersWidget("v1", "precious");

        assertThat(bed.refusals(bed.payload(
                        "1.0.1", "all.yaml", widgetCrd(version("v1", true, "b")) + widget("v1", "name: ours", "b: c"))))
                .extracting(Problem::check, Problem::message)
                .containsExactly(
                        tuple(
                                Check.CRD_DATA_LOSS,
                                bed.text(
                                        "under the new schema stored objects would lose fields: Widget $N/users loses spec.a")));
        bed.complete(bed.payload("1.0.1", "all.yaml", FINAL + widget("v1", "name: ours", "")));
    }

    @Test
    @Tag("tools")
    void aCrdFromV1beta1StartsPruningOnlyWhenNothingIsLost() {
        try (Sandbox old = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion("1.21"));
                Bed there = new Bed(old)) {
            there.complete(
                    there.payload(
                            "1.0.0",
                            "all.yaml",
                            "{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: widgets.$N.example.com}, spec: {group: $N.example.com, version: v1, scope: Namespaced, names: {kind: Widget, plural: widgets}}}"));
            there.kubectl(widget("v1", "name: users", "extra: field"), "create", "-f", "-");
            Loaded withDefault = there.payload(
                    "1.0.1", "all.yaml", FINAL.replace("a: {type: string}", "a: {type: string, default: d}"));

            assertThat(there.refusals(withDefault))
                    .extracting(Problem::message)
                    .singleElement()
                    .asString()
                    .contains("spec.extra");

            there.api.delete(there.path("$N.example.com/v1", "widgets", "users"));
            there.complete(withDefault);
            assertThat(new Crd(there.api.get(there.text(
                                    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.$N.example.com")))
                            .preservesUnknownFields())
                    .isFalse();
        }
    }

    private JsonNode usersWidget(String version, String value) {
        return bed.api.apply(
                bed.path("$N.example.com/" + version, "widgets", "users"),
                "user",
                json(
                        "{apiVersion: '%s.example.com/%s', kind: 'Widget', metadata: {name: 'users'}, spec: {a: '%s'}}",
                        bed.name, version, value));
    }
}
