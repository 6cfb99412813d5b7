package dev.lading.payload;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class WorkloadsAndScopesTest {
    @Test
    void findsWhatAPodNeeds() {
        JsonNode cronJob = Fixtures.manifest("""
                apiVersion: batch/v1
                kind: CronJob
                metadata: {name: report, namespace: app}
                spec:
                  jobTemplate:
                    spec:
                      template:
                        metadata: {labels: {app: report}}
                        spec:
                          serviceAccountName: reporter
                          priorityClassName: low
                          volumes:
                          - persistentVolumeClaim: {claimName: data}
                          - projected: {sources: [{configMap: {name: ca}}]}
                          initContainers: [{envFrom: [{secretRef: {name: login}}]}]
                """).tree();
        assertThat(Pods.labels(cronJob)).isEqualTo(Map.of("app", "report"));
        assertThat(Pods.references(cronJob))
                .map(ObjectId::toString)
                .containsExactlyInAnyOrder(
                        "ServiceAccount app/reporter",
                        "PriorityClass low",
                        "PersistentVolumeClaim app/data",
                        "ConfigMap app/ca",
                        "Secret app/login");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                             | true
            {matchLabels: {app: web}}                                      | true
            {matchLabels: {app: web, tier: front}}                         | false
            {matchExpressions: [{key: app, operator: In, values: [web]}]}  | true
            {matchExpressions: [{key: tier, operator: NotIn, values: [a]}]} | true
            {matchExpressions: [{key: tier, operator: Exists}]}            | false
            {matchExpressions: [{key: app, operator: DoesNotExist}]}       | false
            """)
    void matchesLabelSelectors(String selector, boolean expected) {
        assertThat(Selectors.matches(Fixtures.fields("s: " + selector).path("s"), Map.of("app", "web")))
                .isEqualTo(expected);
    }

    @Test
    void knowsBuiltInKindsAndThePayloadsOwn() {
        Scopes scopes = Scopes.of(List.of(Fixtures.manifest("""
                apiVersion: apiextensions.k8s.io/v1beta1
                kind: CustomResourceDefinition
                metadata: {name: zones.example.com}
                spec: {group: example.com, scope: Cluster, names: {kind: Zone}}
                """)));
        assertThat(scopes.namespaced(new GroupKind("example.com", "Zone"))).contains(false);
        assertThat(scopes.namespaced(Kinds.SERVICE_ACCOUNT)).contains(true);
        assertThat(scopes.namespaced(Kinds.VALIDATING_WEBHOOKS)).contains(false);
        assertThat(scopes.namespaced(new GroupKind("example.com", "Other"))).isEmpty();
    }

    @Test
    void placingSetsAMissingNamespaceAndStripsAStrayOne() {
        Manifest inApp = Fixtures.manifest(Fixtures.configMap("a"));
        Manifest stripped = Scopes.place(inApp, false, "fallback");
        assertThat(stripped.tree().path("metadata").has("namespace")).isFalse();
        assertThat(Scopes.place(stripped, true, "fallback").id().namespace()).isEqualTo("fallback");
        assertThat(Scopes.place(inApp, true, "fallback").id().namespace()).isEqualTo("app");
    }
}
