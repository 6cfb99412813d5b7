package dev.lading.payload.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Finding;
import dev.lading.payload.Fixtures;
import dev.lading.payload.Json;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LintTest {
    @Test
    void findsNothingInASoundOperator() {
        assertThat(lint(Operator.YAML)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: MODE | name: LEVEL | ERROR duplicate-list-key spec.template.spec.containers[0].env[1].name
            protocol: UDP | protocol: TCP | ERROR duplicate-list-key spec.template.spec.containers[0].ports[1].containerPort
            matchLabels: {app: operator} | matchLabels: {app: other} | ERROR selector spec.selector
            matchLabels: {app: operator} | app: operator | ERROR selector spec.selector
            name: cert, mountPath | name: tls, mountPath | ERROR missing-volume spec.template.spec.containers[0].volumeMounts[0].name
            serving, isCA | other, isCA | WARNING missing-certificate spec.template.spec.volumes[0].secret.secretName
            targetPort: 9443 | targetPort: 443 | WARNING target-port spec.ports[0].targetPort
            targetPort: 9443 | targetPort: https | ERROR target-port spec.ports[0].targetPort
            {selector: {app: operator} | {selector: {app: other} | WARNING service-selects-nothing spec.selector
            app, name: webhook | app, name: other | WARNING missing-service webhooks[0].clientConfig.service
            port: 443 | port: 8443 | ERROR missing-service-port webhooks[0].clientConfig.service.port
            serviceAccountName: operator | serviceAccountName: other | WARNING missing-service-account spec.template.spec.serviceAccountName
            serviceAccountName: operator | serviceAccount: other | WARNING missing-service-account spec.template.spec.serviceAccount
            values: [app] | values: [other] | WARNING webhook-blocks-itself webhooks[0]
            Finished: 600 | Finished: 0 | WARNING short-job-ttl spec.ttlSecondsAfterFinished
            Job/migrate | Job/other | ERROR dependency-missing metadata.annotations["lading.dev/depends-on"]
            lading.dev/timeout: 5m | lading.dev/run-level: "60" | ERROR dependency-later metadata.annotations["lading.dev/depends-on"]
            lading.dev/timeout: 5m | lading.dev/depends-on: Deployment/operator | ERROR dependency-cycle metadata.annotations["lading.dev/depends-on"]
            timeout: 5m | timeout: soon | ERROR annotation-value metadata.annotations["lading.dev/timeout"]
            lading.dev/timeout | lading.dev/timeuot | ERROR annotation-name metadata.annotations["lading.dev/timeuot"]
            lading.dev/timeout | lading.io/timeout | WARNING annotation-name metadata.annotations["lading.io/timeout"]
            lading.dev/timeout | release.openshift.io/createonly | ERROR annotation-name metadata.annotations["release.openshift.io/createonly"]
            annotations: {lading.dev/timeout | labels: {lading.dev/timeout | WARNING annotation-name metadata.labels["lading.dev/timeout"]
            {name: east} | {name: east, annotations: {release.openshift.io/feature-set: Defualt}} | WARNING excluded-by-mistake metadata.annotations["release.openshift.io/feature-set"]
            {name: east} | {name: east, labels: {ready: yes}} | ERROR not-a-string metadata.labels.ready
            {name: east} | {name: east, labels: {team: a b}} | ERROR invalid-name metadata.labels.team
            name: login | name: Log_in | ERROR invalid-name metadata.name
            value: "2" | value: 2 | ERROR not-a-string spec.template.spec.containers[0].env[0].value
            "90210" | 90210 | ERROR not-a-string stringData.pin
            YWRtaW4= | x90210x | ERROR not-base64 data.user
            port: 443 | port: "443" | ERROR not-a-number spec.ports[0].port
            kind: Secret | kind: secret | ERROR unknown-kind kind
            v1, kind: Secret | apps/v1, kind: Secret | ERROR unknown-kind apiVersion
            plural: zones | plural: areas | ERROR crd metadata.name
            storage: true | storage: false | ERROR crd spec.versions
            example.com/v2 | example.com/v1 | ERROR version-not-served apiVersion
            """)
    void findsExactlyTheMistakeMade(String right, String wrong, String expected) {
        List<Finding> findings = lint(Operator.YAML.replace(right, wrong));
        assertThat(findings)
                .map(finding -> finding.severity() + " " + finding.rule() + " " + finding.field())
                .containsExactly(expected);
        assertThat(findings.toString()).doesNotContain("90210");
    }

    @Test
    void takesACertificateFromAJobThatNamesIt() {
        assertThat(lint(Operator.YAML
                        .replace("serving, isCA", "other, isCA")
                        .replace("[run]", "[--secret-name=serving]")))
                .isEmpty();
    }

    @Test
    void namesBothPlacesOfAnObjectDefinedTwiceInAnyVersion() {
        assertThat(Fixtures.lint(
                        Fixtures.files("a.yaml", Fixtures.HEAD, "b.yaml", "\n" + Fixtures.HEAD.replace("/v1", "/v2"))))
                .singleElement()
                .hasToString("b.yaml:2: Sample sample is already defined at a.yaml:1. Remove or rename one");
    }

    @Test
    void refusesMoreDataThanTheServerStores() {
        String configMap = Fixtures.configMap("a") + "data: {a: %s}";
        assertThat(lint(configMap.formatted("x".repeat(1 << 20)))).isEmpty();
        assertThat(lint(configMap.formatted("x".repeat((1 << 20) + 1))))
                .map(Finding::rule)
                .containsExactly("too-large");
    }

    @Test
    void reportsALongCycleOnceAndBriefly() {
        int length = 10_000;
        String ring = IntStream.range(0, length)
                .mapToObj(i -> Fixtures.annotated("c" + i, "lading.dev/depends-on: ConfigMap/c" + (i + 1) % length))
                .collect(Collectors.joining("---\n"));
        assertThat(lint(ring))
                .map(Finding::message)
                .singleElement()
                .asString()
                .endsWith("ConfigMap app/c19 -> 9980 more -> ConfigMap app/c0");
    }

    @Test
    void survivesAnyValueInAnyPlace() {
        List<Manifest> sound = Fixtures.read(Operator.YAML
                        .replace("metadata: {name: ", "metadata: {namespace: app, name: ")
                        .replace("webhook, namespace: app", "webhook"))
                .manifests();
        List<JsonNode> strangers =
                Json.items(Fixtures.fields("a: [~, 1, 1e30, true, '', [], [~], [[1]], {}, {name: {}}]"), "/a");
        Set<String> rules = new HashSet<>();
        for (Manifest manifest : sound) {
            replaceEach(
                    manifest.tree(),
                    strangers,
                    () -> Lint.check(sound, Layout.PLAIN).forEach(finding -> rules.add(finding.rule())));
        }
        assertThat(rules).contains("not-a-string", "missing-volume", "selector");
    }

    private static void replaceEach(JsonNode node, List<JsonNode> strangers, Runnable check) {
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            JsonNode original = field.getValue();
            for (JsonNode stranger : strangers) {
                field.setValue(stranger);
                check.run();
            }
            field.setValue(original);
        }
        node.forEach(child -> replaceEach(child, strangers, check));
    }

    private static List<Finding> lint(String yaml) {
        return Fixtures.lint(Fixtures.read(yaml));
    }
}
