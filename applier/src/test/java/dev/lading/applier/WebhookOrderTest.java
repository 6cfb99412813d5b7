package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.webhook;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.order.Task;
import dev.lading.registry.Loaded;
import dev.lading.taskgraph.TaskGraph;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The order around a release's own webhooks, as planned against a server. */
class WebhookOrderTest {
    private static final String BACKEND = service("hook") + deployment("hook", "");

    private final Bed bed = new Bed();

    @AfterEach
    void close() {
        bed.close();
    }

    @Test
    void aWebhookOnEverythingDoesNotWaitForItsBackendBeforeTheCrdsAndRolesThatThisStartsWith() {
        Loaded payload = bed.payload(
                "1.0.0",
                "0000_50_engine_all.yaml",
                BACKEND
                        + webhook("hook")
                                .replace("apiGroups: [\"\"]", "apiGroups: ['*']")
                                .replace("[configmaps]", "['*']"),
                "0000_50_definitions_all.yaml",
                widgetCrd(version("v1", true)) + """
                ---
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $N}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: checked, namespace: default}}
                """);

        assertThat(after(payload, "wait for Deployment $N/hook"))
                .containsExactlyInAnyOrder("apply ConfigMap default/checked", "end of level 50");
    }

    @Test
    void workloadsWaitForTheWebhookThatChangesTheirPods() {
        String injector = webhook("hook")
                .replace("Validating", "Mutating")
                .replace("[configmaps]", "[pods]")
                .replace("kubernetes.io/metadata.name: $N", "sidecars: wanted");
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                BACKEND + injector + """
            ---
            {apiVersion: v1, kind: Namespace, metadata: {name: $N-mesh, labels: {sidecars: wanted}}}
            ---
            {apiVersion: v1, kind: Namespace, metadata: {name: $N-plain}}
            """ + inNamespace("$N-mesh") + inNamespace("$N-plain") + inNamespace("default"));

        assertThat(after(payload, "wait for Deployment $N/hook"))
                .filteredOn(task -> task.startsWith("apply"))
                .containsExactly(bed.text("apply Deployment $N-mesh/web"));
    }

    @Test
    void theBackendOfAnotherWebhookDoesNotWaitForAnInjectorThatMayNeedIt() {
        String injector = webhook("hook")
                .replace("Validating", "Mutating")
                .replace("[configmaps]", "[pods]")
                .replaceFirst("namespaceSelector: .*", "");
        String issuer = webhook("web").replace("{namespace: $N,", "{namespace: $N-certs,");
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                BACKEND + injector + issuer + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: $N-certs}}\n"
                        + inNamespace("$N-certs") + inNamespace("default"));

        assertThat(after(payload, "wait for Deployment $N/hook"))
                .filteredOn(task -> task.startsWith("apply"))
                .containsExactly("apply Deployment default/web");
    }

    @Test
    void instancesAreMigratedWhileTheBackendThatKnowsTheirOldVersionStillRuns() {
        String converted = widgetCrd(version("v1alpha1", true), version("v1", false))
                .replace(
                        "scope:",
                        "conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: $N, name: hook}}}}, scope:");
        bed.complete(bed.payload("1.0.0", "all.yaml", BACKEND + converted));
        bed.kubectl(widget("v1alpha1", "name: mine", ""), "apply", "-f", "-");
        Loaded second = bed.payload(
                "1.0.1",
                "all.yaml",
                service("hook") + deployment("hook", "round: two") + widgetCrd(version("v1", true)));

        assertThat(after(second, "apply CustomResourceDefinition widgets.$N.example.com"))
                .contains(bed.text("apply Deployment $N/hook"));
        bed.complete(second);
        assertThat(bed.api.find(bed.path("$N.example.com/v1", "widgets", "mine")))
                .isPresent();
    }

    private static String inNamespace(String namespace) {
        return deployment("web", "").replace("{name: web,", "{name: web, namespace: " + namespace + ",");
    }

    private List<String> after(Loaded payload, String label) {
        TaskGraph<Task> graph = bed.plan(payload).graph();
        Task first = graph.tasks().stream()
                .filter(task -> task.label().equals(bed.text(label)))
                .findFirst()
                .orElseThrow();
        return graph.downstream(first).stream().map(Task::label).toList();
    }
}
