package dev.lading.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.options.Options;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.Transitions;
import dev.lading.applier.updates.PendingStep;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in Chromium, against a real API server. */
@Tag("tools")
class PageTest {
    private static final String MARKUP = "<img src=x><b id=injected>bold</b>";
    private static final String IMAGE = "registry.example/shop@sha256:" + "a".repeat(64);

    @TempDir
    static Path profile;

    private static Browser browser;

    private final Sandbox sandbox = Sandbox.shared();
    private final ClusterAddress cluster = ClusterAddress.of(sandbox.kubeconfig());
    private final Lading lading = Lading.connect(cluster, _ -> {});

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = new Browser(profile);
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @AfterEach
    void leave() {
        lading.stop();
        lading.close();
        browser.open("about:blank");
        browser.complaints();
    }

    @Test
    void followsARolloutFromNothingThroughABlockerToCompletion() {
        Options release = release("page-live");
        Loaded payload = payload(
                "1.0.0",
                "0000_20_store_pod.yaml",
                """
            apiVersion: v1
            kind: Pod
            metadata: {name: store, annotations: {sandbox.lading.dev/fail: image-pull, sandbox.lading.dev/message: "%s"}}
            spec: {containers: [{name: store, image: example.com/store}]}
            """.formatted(MARKUP),
                "0000_10_base_settings.yaml",
                configMap("base", "1"));
        try (UiServer server = UiServer.start(cluster, release)) {
            browser.open(server.url());
            browser.awaitText("main", "Nothing is installed yet");
            assertThat(browser.run("return location.hash + document.cookie").asString())
                    .isEmpty();

            var run = CompletableFuture.supplyAsync(
                    () -> lading.apply(() -> payload, release), Thread::startVirtualThread);
            browser.awaitText("#blockers", "page-live/store", "0000_20_store_pod.yaml", MARKUP);
            browser.awaitText("#overview", "1.0.0", "50%", "1 of 2 objects");
            browser.awaitText("#timeline", "1 of 2 run levels done", "base", "store");
            assertThat(browser.run("return document.querySelectorAll('main img, #injected').length")
                            .asInt())
                    .isZero();
            browser.click("#timeline summary");

            sandbox.kubectl("annotate", "-n", "page-live", "pod/store", "sandbox.lading.dev/fail-")
                    .orThrow();
            assertThat(run.join().succeeded()).isTrue();
            browser.awaitText("#overview", "Completed", "100%");
            assertThat(browser.text("#blockers")).isEmpty();
            assertThat(browser.text("#history")).contains("1.0.0 Completed");
            assertThat(browser.run("return document.activeElement.matches('#timeline [open] > summary')")
                            .asBoolean())
                    .as("what the reader opened keeps its state and the focus")
                    .isTrue();
            assertThat(browser.complaints()).isEmpty();
        }
        browser.awaitText("#trouble", "not running any more", "out of date");
    }

    @Test
    void showsAPlanWithItsDiffsAndNoSecretValue() {
        Options release = release("page-plan");
        lading.apply(
                () -> payload(
                        "1.0.0",
                        "a.yaml",
                        configMap("kept", "old") + configMap("dropped", "1") + secret("hunter2-old")),
                release);
        Loaded next =
                payload("1.1.0", "a.yaml", configMap("kept", MARKUP) + configMap("added", "1") + secret("hunter2-new"));
        try (UiServer server = UiServer.start(cluster, release, () -> next, 0)) {
            browser.open(server.url());
            browser.awaitText(
                    "#plan",
                    "Plan for 1.1.0",
                    "Prune 1 object ConfigMap page-plan/dropped",
                    "Create 1 object",
                    "Update 2 objects");
            browser.click("[data-key='ConfigMap page-plan/kept'] summary");
            browser.awaitText("#plan", "data.value", "old", MARKUP);
            assertThat(browser.run("return document.body.textContent").asString())
                    .contains("data.password")
                    .doesNotContain("hunter2");

            lading.apply(() -> next, release);
            browser.awaitText("#plan", "There is nothing to change");
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void picksAVersionAndApprovesAStepOnlyAfterConfirmation() {
        Options release = release("page-updates");
        lading.apply(() -> payload("1.0.0", "a.yaml", configMap("a", "1")), release);
        sandbox.kubectl(
                        "patch",
                        "clusterversion",
                        release.name(),
                        "--subresource=status",
                        "--type=merge",
                        "-p",
                        "{\"status\": {\"availableUpdates\": [{\"version\": \"1.1.0\", \"image\": \"" + IMAGE
                                + "\"}]}}")
                .orThrow();
        propose(release, IMAGE);
        try (UiServer server = UiServer.start(cluster, release)) {
            browser.open(server.url());
            browser.click("[aria-label='Update to 1.1.0']");
            browser.click("dialog [value=no]");
            browser.click("[aria-label='Approve 1.1.0']");
            browser.awaitText("dialog", IMAGE, "3 to update");
            String replacement = IMAGE.replace("aaaa", "bbbb");
            propose(release, replacement);
            browser.click("#proceed");
            browser.awaitText("#refusal", "awaits approval is 1.1.0 (" + replacement);
            assertThat(stored(release).desiredUpdate()).isEmpty();
            assertThat(stored(release).tree().at("/metadata/annotations").toString())
                    .doesNotContain("sha256");

            await().until(() -> browser.run("return document.querySelector('.pending').dataset.key")
                    .asString()
                    .equals(replacement));
            browser.click("[aria-label='Approve 1.1.0']");
            browser.click("#proceed");
            await().until(() -> stored(release)
                    .tree()
                    .at("/metadata/annotations")
                    .toString()
                    .contains(replacement));

            browser.click("[aria-label='Update to 1.1.0']");
            browser.click("#proceed");
            browser.awaitText("#updates", "Requested: 1.1.0", "No operator is running");
            assertThat(stored(release).desiredUpdate().orElseThrow().version()).isEqualTo("1.1.0");
        }
    }

    @Test
    void aSpentLinkServesOnlyTheBrowserThatSpentIt() {
        try (UiServer server = UiServer.start(cluster, release("page-link"))) {
            for (int visit = 0; visit < 2; visit++) {
                browser.open("about:blank");
                browser.open(server.url());
                browser.awaitText("main", "Nothing is installed yet");
            }
            browser.run("localStorage.clear()");
            browser.open("about:blank");
            browser.open(server.url());
            browser.awaitText("#trouble", "This link has been used");
        }
    }

    private ClusterVersion stored(Options release) {
        return lading.status(release.name()).orElseThrow();
    }

    private void propose(Options release, String image) {
        String message = new PendingStep("1.1.0", image, "3 to update").message();
        new ClusterVersionStore(lading.api(), release.name(), stored(release))
                .update(version -> Transitions.set(
                        version, PendingStep.CONDITION, Condition.TRUE, "Manual", message, Instant.now()));
    }

    private Options release(String name) {
        sandbox.kubectl("create", "namespace", name).orThrow();
        return Options.builder()
                .name(name)
                .namespace(name)
                .timeout(Duration.ofSeconds(90))
                .build();
    }

    private static Loaded payload(String version, String... files) {
        Map<String, byte[]> content = new HashMap<>();
        content.put("release-metadata", ("{\"version\": \"" + version + "\"}").getBytes(UTF_8));
        for (int i = 0; i < files.length; i += 2) {
            content.put(files[i], files[i + 1].getBytes(UTF_8));
        }
        return new Loaded(PayloadReader.read("test", content, ReadOptions.defaults()), "", false);
    }

    private static String configMap(String name, String value) {
        return "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: {value: '%s'}\n"
                .formatted(name, value);
    }

    private static String secret(String value) {
        return "---\napiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {password: %s}\n"
                .formatted(value);
    }
}
