package dev.lading.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.cli.fixtures.Cli;
import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClusterCommandsTest {
    private static final String SETTINGS = """
            {apiVersion: v1, kind: ConfigMap, metadata: {name: NAME}, data: {size: %s}}
            ---
            """;
    private static final String SECRET = """
            {apiVersion: v1, kind: Secret, metadata: {name: NAME}, stringData: {password: %s}}
            ---
            """;
    private static final String STUCK = """
            apiVersion: v1
            kind: Pod
            metadata:
              name: NAME
              annotations: {sandbox.lading.dev/fail: image-pull, sandbox.lading.dev/message: "no such tag \\e[2J"}
            spec: {containers: [{name: web, image: web}]}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: NAME, annotations: {lading.dev/run-level: "60"}}}
            """;

    private final String name = "t" + UUID.randomUUID().toString().substring(0, 8);

    private Cli start(Cli cli, String payload, String line) {
        return cli.reading(payload.replace("NAME", name)).start((line + " --name " + name).split(" "));
    }

    private Cli lading(String payload, String line) {
        return start(Cli.onSandbox(), payload, line);
    }

    private Cli lading(String line) {
        return lading("", line);
    }

    private boolean exists(String kind) {
        return !Sandbox.shared()
                .kubectl("get", kind, name, "--ignore-not-found")
                .orThrow()
                .isEmpty();
    }

    @Test
    void aPipeGetsALineForEachChangeAndASummary() {
        assertThat(lading(SETTINGS.formatted("small"), "apply - --release-version 1.0.0")
                        .exits(0)
                        .out())
                .startsWith("Install of 1.0.0: 1 object, 1 to write\n")
                .contains("level 50: created ConfigMap default/" + name + "\n", "Completed 1.0.0 in", "1 created")
                .doesNotContain("\033");
        assertThat(lading("status").exits(0).out()).contains("Completed 1.0.0");
    }

    @Test
    void aRunThatDidNotWaitIsNotCalledCompleted() {
        lading(SETTINGS.formatted("small"), "apply - --no-wait").exits(0);

        assertThat(Json.text(lading("status -o json").exits(0).json(), "/state"))
                .isEqualTo("Applied");
    }

    @Test
    void metricsAreServedDuringARun() throws IOException {
        Cli apply = lading(STUCK, "apply - --metrics-address 127.0.0.1:0").awaitOutput("waiting for");
        URI address = URI.create(apply.err().strip().replace("Metrics are at ", ""));

        try (InputStream page = address.toURL().openStream()) {
            assertThat(new String(page.readAllBytes(), UTF_8)).contains("lading_");
        } finally {
            apply.interrupt().exits(1);
        }
    }

    @Test
    void jsonIsOneEventALineEvenForARefusal() {
        assertThat(lading(SETTINGS.formatted("small"), "apply - --release-version 1.0.0 -o json")
                        .exits(0)
                        .jsonLines())
                .extracting(event -> Json.text(event, "/event"))
                .startsWith("started")
                .contains("applied", "progress")
                .endsWith("finished");
        assertThat(lading(SETTINGS.formatted("small"), "apply - --release-version 0.9.0 -o json")
                        .exits(3)
                        .jsonLines())
                .singleElement()
                .satisfies(event -> assertThat(Json.text(event, "/message")).contains("--waive downgrade"));
    }

    @Test
    void aPlanShowsDiffsAndHandEditsButNoSecret() {
        lading(SETTINGS.formatted("small") + SECRET.formatted("old-hunter2"), "apply - --release-version 1.0.0")
                .exits(0);
        Sandbox.shared()
                .kubectl("patch", "configmap", name, "-p", "{\"data\":{\"size\":\"odd\",\"debug\":\"on\"}}")
                .orThrow();
        String next = SETTINGS.formatted("large") + SECRET.formatted("new-hunter2");

        String text = lading(next, "plan - --release-version 1.1.0").exits(0).out();
        Cli json = lading(next, "plan - --release-version 1.1.0 -o json").exits(0);

        assertThat(text)
                .contains(
                        "Upgrade from 1.0.0 to 1.1.0",
                        "- data.size: \"odd\"",
                        "+ data.size: \"large\"",
                        "takes back from kubectl-patch: data.size",
                        "by kubectl-patch: data.debug",
                        "data.password",
                        "Plan: 2 to update");
        assertThat(Json.text(json.json(), "/changes/0/diff/0/after")).isEqualTo("\"large\"");
        assertThat(text + json.out())
                .doesNotContain("hunter2", Base64.getEncoder().encodeToString("new-hunter2".getBytes(UTF_8)));
    }

    @Test
    void aRefusalNamesItsWaiverAndHistoryRecordsIt() {
        String payload = SETTINGS.formatted("small");
        lading(payload, "apply - --release-version 1.0.0").exits(0);

        assertThat(lading(payload, "plan - --release-version 1.2.0").exits(3).out())
                .contains("add --waive skipped-minor");
        lading(payload, "apply - --release-version 1.2.0 --waive skipped-minor").exits(0);

        assertThat(lading("history").exits(0).out())
                .containsPattern("1.2.0 +Completed .*\n  Waived skipped-minor: .*\n1.0.0 +Completed");
        assertThat(Json.items(lading("history -o json").exits(0).json(), "/history"))
                .hasSize(2);
    }

    @Test
    void aStuckRunShowsItsCauseEverywhereAndAnInterruptReleasesTheLease() {
        Cli watch = lading("status --watch").awaitOutput("no release named");
        Cli apply = start(Cli.onSandbox().inWindow(200, 24), STUCK, "apply -").awaitOutput("no such tag");
        watch.awaitOutput("no such tag").interrupt().exits(0);

        JsonNode status = lading("status -o json").exits(0).json();
        assertThat(Json.text(status, "/writer")).isNotEmpty();
        assertThat(Json.text(status, "/blockers/0/place")).isEqualTo("<stdin>:1");
        assertThat(status.at("/blockers/0/holdsUp").intValue()).isOne();

        assertThat(apply.interrupt().exits(1).err()).contains("Run the same command to resume");
        assertThat(apply.out()).contains("at level 50", "holds up 1 object").doesNotContain("\033[2J");
        assertThat(lading("status").exits(0).out()).contains("No writer holds the Lease", "no such tag");
    }

    @Test
    void pruneDeletesOnlyWhatIsNamedOrConfirmed() {
        lading(SETTINGS.formatted("small") + SECRET.formatted("hunter2"), "apply -")
                .exits(0);
        assertThat(lading(SETTINGS.formatted("small"), "apply - --waive different-product")
                        .exits(0)
                        .out())
                .contains("left behind");

        assertThat(lading("prune").exits(0).out()).contains("lading prune Secret/default/" + name);
        lading("y\n", "prune --all").exits(2);
        start(Cli.onSandbox().inWindow(80, 24), "n\n", "prune --all").exits(2);
        lading("prune secret/default/" + name + " configmap/default/" + name).exits(2);
        assertThat(exists("secret")).isTrue();

        lading("prune secret/default/" + name).exits(0);
        assertThat(exists("secret")).isFalse();
        assertThat(exists("configmap")).isTrue();
    }

    @Test
    void uninstallAsksFirstAndLeavesData() {
        lading(SETTINGS.formatted("small") + SECRET.formatted("hunter2"), "apply -")
                .exits(0);

        assertThat(lading("uninstall").exits(2).out())
                .containsPattern("prune +ConfigMap")
                .containsPattern("leave +Secret");
        assertThat(exists("configmap")).isTrue();

        assertThat(start(Cli.onSandbox().inWindow(80, 24), "yes\n", "uninstall")
                        .exits(0)
                        .out())
                .contains("In sandbox, delete 1 object and the ClusterVersion");
        assertThat(exists("configmap")).isFalse();
        assertThat(exists("secret")).isTrue();
        assertThat(lading("status").exits(1).err()).contains("no release named");

        lading("prune --all --yes").exits(0);
        assertThat(exists("secret")).isFalse();
    }

    @Test
    void anUninstallThatAFinalizerHoldsCanBeInterrupted() {
        lading("{apiVersion: v1, kind: ConfigMap, metadata: {name: NAME, finalizers: [example.com/hold]}}", "apply -")
                .exits(0);

        Cli uninstall = lading("uninstall --yes");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> Sandbox.shared()
                        .kubectl("get", "configmap", name, "-o", "json")
                        .orThrow()
                        .contains("deletionTimestamp"));

        assertThat(uninstall.interrupt().exits(1).err()).contains("interrupted");
        assertThat(Json.text(lading("status -o json").exits(0).json(), "/writer"))
                .isEmpty();
    }

    @Test
    void aClusterThatCannotBeUsedGetsOneSentence() {
        Sandbox sandbox = Sandbox.shared();
        String stranger = sandbox.writeKubeconfig(sandbox.serverUrl(), "wrong").toString();
        sandbox.kubectl("create", "serviceaccount", name).orThrow();
        String powerless = sandbox.kubeconfigFor("default", name).toString();
        String payload = SETTINGS.formatted("small");

        assertThat(lading("status --context typo").exits(1).err())
                .contains("typo")
                .hasLineCount(1);
        assertThat(lading(payload, "apply - --kubeconfig " + stranger).exits(1).err())
                .contains("credentials")
                .hasLineCount(1);
        assertThat(lading(payload, "apply - --kubeconfig " + powerless).exits(3).err())
                .contains("permission")
                .hasLineCount(1);
        for (String reads : List.of("status", "history")) {
            assertThat(lading(reads + " --kubeconfig " + powerless).exits(1).err())
                    .contains("cannot get resource \"clusterversions\"")
                    .hasLineCount(1);
        }
    }
}
