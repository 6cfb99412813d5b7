package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A version goes only once every instance is known to be stored in another. */
class CrdMigrationTest {
    private static final String BOTH = widgetCrd(version("v1alpha1", true, "a"), version("v1", false, "a"))
            .replace("served:", "additionalPrinterColumns: [{name: Broken, type: string, jsonPath: '.a['}], served:");
    private static final int SPOILED_WRITES = 2;

    @AutoClose
    final Bed bed = new Bed();

    final String crd = bed.text("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.$N.example.com");
    final String instance = bed.path("$N.example.com/v1", "widgets", "users");

    /**
     * The first writes meet the CRD as it was before the switch, as they do on a server that lags. Or they meet no such
     * version, and get the bare 404 of a server that is starting.
     */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anInstanceIsNotLostToAServerThatLagsOrIsStarting(boolean served) throws IOException {
        bed.complete(bed.payload("1.0.0", "all.yaml", BOTH));
        bed.kubectl(widget("v1alpha1", "name: users", "a: precious"), "create", "-f", "-");
        JsonNode stale = bed.api.get(crd).at("/spec/versions");
        ((ObjectNode) stale.path(1)).put("served", served);
        AtomicReference<JsonNode> switched = new AtomicReference<>();
        AtomicInteger writes = new AtomicInteger();
        Faults faults = request -> {
            if (request.path().contains("/widgets")) {
                Optional.ofNullable(switched.getAndSet(null)).ifPresent(this::serve);
            }
            if (request.isWrite() && request.path().equals(instance) && writes.incrementAndGet() <= SPOILED_WRITES) {
                switched.set(bed.api.get(crd).at("/spec/versions"));
                serve(stale);
            }
            return Fault.NONE;
        };

        Outcome outcome = bed.applyThrough(
                faults, bed.payload("1.0.1", "all.yaml", widgetCrd(version("v1", true, "a"))), bed.options());

        assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
        assertThat(bed.api.get(crd).toString()).doesNotContain("v1alpha1", "Migrating");
        await().until(() ->
                bed.api.find(bed.text("/apis/$N.example.com/v1alpha1")).isEmpty());
        assertThat(Json.text(bed.api.get(instance), "/spec/a")).isEqualTo("precious");
        assertThat(writes).hasValueGreaterThan(SPOILED_WRITES);
    }

    @Test
    @Tag("tools")
    void anOldServerVouchesForItsWritesToo() {
        try (Sandbox old = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion("1.21"));
                Bed there = new Bed(old)) {
            there.complete(there.payload("1.0.0", "all.yaml", BOTH));
            there.kubectl(widget("v1alpha1", "name: users", "a: precious"), "create", "-f", "-");

            there.complete(there.payload("1.0.1", "all.yaml", widgetCrd(version("v1", true, "a"))));

            assertThat(Json.text(there.api.get(there.path("$N.example.com/v1", "widgets", "users")), "/spec/a"))
                    .isEqualTo("precious");
        }
    }

    private void serve(JsonNode versions) {
        bed.api.patch(crd, "test", json("{spec: {versions: %s}}", versions));
        boolean served = versions.at("/1/served").booleanValue();
        await().ignoreExceptions().until(() -> bed.api.find(instance).isPresent() == served);
    }
}
