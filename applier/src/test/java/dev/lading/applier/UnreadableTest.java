package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.ObjectId;
import dev.lading.registry.Loaded;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** An object that cannot be read is neither absent nor known to need nothing. */
class UnreadableTest {
    private static final String REST = ballast(5) + widgetCrd(version("v1", true, "a"));

    @AutoClose
    final Bed bed = new Bed();

    final String apiService = bed.text("/apis/apiregistration.k8s.io/v1/apiservices/v1.$N.example.com");

    @AfterEach
    void leaveNoDeadApi() {
        bed.api.delete(apiService);
    }

    @Test
    void itPostponesThePruningOfItsComponentAlone() {
        String elsewhere =
                "---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $N-%s}}\n";
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                REST,
                "0000_60_widgets_all.yaml",
                widget("v1", "name: w", "") + configMap("settings", "") + elsewhere.formatted("widgets"),
                "0000_60_other_all.yaml",
                elsewhere.formatted("other")));
        Loaded without = bed.payload("1.0.1", "all.yaml", REST);
        bed.breakApi();

        assertThat(bed.plan(without).notes()).singleElement().asString().contains("later run", "cannot be read");
        assertThat(bed.complete(without).pruned()).extracting(ObjectId::name).containsExactly(bed.text("$N-other"));

        mendApi();
        assertThat(bed.complete(without).pruned())
                .extracting(ObjectId::name)
                .containsExactlyInAnyOrder("settings", bed.text("$N-widgets"));
    }

    @Test
    void oneThatIsAnnotatedForDeletionGoesOnceItCanBeReadUnlessItIsAnotherReleases() {
        bed.complete(bed.payload("1.0.0", "all.yaml", REST + widget("v1", "name: ours", "")));
        bed.kubectl(widget("v1", "name: theirs, labels: {lading.dev/release: another}", ""), "create", "-f", "-");
        String doomed = widget("v1", "name: %s, annotations: {release.openshift.io/delete: 'true'}", "");
        bed.breakApi();

        CompletableFuture<Outcome> run = bed.start(
                bed.payload("1.0.1", "all.yaml", REST + doomed.formatted("ours") + doomed.formatted("theirs")));
        bed.awaitBlocker("UpdatePayloadClusterError");
        mendApi();

        assertThat(run.join().succeeded()).as(run.join().message()).isTrue();
        assertThat(bed.api.find(bed.path("$N.example.com/v1", "widgets", "ours")))
                .isEmpty();
        assertThat(bed.api.find(bed.path("$N.example.com/v1", "widgets", "theirs")))
                .isPresent();
    }

    @Test
    void oneThatWasLeftBehindEarlierPostponesNothing() {
        bed.complete(bed.payload("1.0.0", "all.yaml", REST + configMap("settings", "") + widget("v1", "name: w", "")));
        bed.complete(bed.payload("1.0.1", "all.yaml", REST + configMap("settings", "")));
        bed.breakApi();

        assertThat(bed.complete(bed.payload("1.0.2", "all.yaml", REST)).pruned())
                .extracting(ObjectId::name)
                .containsExactly("settings");
        assertThat(bed.lading.uninstall(bed.options().build()).succeeded()).isTrue();
    }

    @Test
    void itPostponesNeitherAnAutoscalerNorWhatSharesOnlyTheLackOfAComponent() {
        String dropped = """
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $N}}
            ---
            {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
             spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
            """;
        bed.complete(bed.payload("1.0.0", "all.yaml", REST + dropped + widget("v1", "name: w", "")));
        bed.breakApi();

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", REST)).pruned())
                .extracting(ObjectId::name)
                .containsExactlyInAnyOrder(bed.name, "web");
    }

    @Test
    void anUninstallThatCannotReachItKeepsTheRelease() {
        bed.complete(bed.payload("1.0.0", "all.yaml", REST + widget("v1", "name: w", "")));
        bed.breakApi();

        Outcome outcome = bed.lading.uninstall(bed.options().build());
        assertThat(outcome.result()).isEqualTo(Outcome.Result.FAILED);
        assertThat(outcome.message()).startsWith("the release stays, since ");
        assertThat(bed.lading.status(bed.name)).isPresent();

        mendApi();
        assertThat(bed.lading.uninstall(bed.options().build()).succeeded()).isTrue();
        assertThat(bed.lading.status(bed.name)).isEmpty();
    }

    private void mendApi() {
        bed.api.patch(apiService, "test", json("{spec: {insecureSkipTLSVerify: null, service: null}}"));
        await().until(bed::apiAnswers);
    }
}
