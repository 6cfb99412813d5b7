package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Finding;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.KubeVersion;
import dev.lading.payload.Manifest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ConverterTest {
    private static final List<Manifest> OTHERS = Fixtures.resource("others.yaml");

    @ParameterizedTest
    @CsvSource({
        "apps/v1, Deployment, 34",
        "apps/v9, Deployment, 34",
        "example.com/v1beta1, Ingress, 34",
        "apiextensions.k8s.io/v1beta1, CustomResourceDefinition, 21",
        "policy/v1beta1, PodSecurityPolicy, 24",
        "autoscaling/v1, HorizontalPodAutoscaler, 34"
    })
    void aServedOrUnknownVersionComesBackUntouched(String apiVersion, String kind, int minor) {
        Manifest manifest = Fixtures.manifest(apiVersion, kind, "{}");

        assertThat(Converter.convert(manifest, on(minor))).isEqualTo(new Conversion(manifest, null, List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Deployment extensions | 34 | /spec/selector                | {"matchLabels":{"app":"web"}}
            Deployment extensions | 34 | /metadata/labels              | {"app":"web"}
            Deployment extensions | 34 | /spec/strategy/rollingUpdate  | {"maxSurge":1,"maxUnavailable":1}
            Deployment extensions | 34 | /spec/revisionHistoryLimit    | 2147483647
            Deployment extensions | 34 | /spec/progressDeadlineSeconds | 2147483647
            Deployment beta1      | 34 | /spec/revisionHistoryLimit    | 2
            DaemonSet agent       | 34 | /spec/updateStrategy          | {"type":"OnDelete"}
            StatefulSet db        | 34 | /spec/updateStrategy          | {"type":"OnDelete"}
            CronJob alpha         | 34 | /spec/failedJobsHistoryLimit  | 2147483647
            ClusterRoleBinding alpha | 34 | /subjects/0                | {"kind":"Group","name":"system:authenticated"}
            HorizontalPodAutoscaler beta2  | 34 | /spec/scaleTargetRef/apiVersion | "apps/v1"
            HorizontalPodAutoscaler stable | 22 | /apiVersion          | "autoscaling/v2beta2"
            PriorityLevelConfiguration beta1  | 34 | /spec/limited/nominalConcurrencyShares | 7
            PriorityLevelConfiguration beta1  | 26 | /apiVersion       | "flowcontrol.apiserver.k8s.io/v1beta3"
            PriorityLevelConfiguration stable | 21 | /spec/limited/assuredConcurrencyShares | 7
            CustomResourceDefinition bolts.tools.k8s.io | 22 | /spec/scope | "Namespaced"
            """)
    void keepsTheMeaningAndDefaultsOfTheOriginal(String id, int minor, String pointer, String expected) {
        Manifest old = other(id);

        Conversion conversion = Converter.convert(old, on(minor));

        assertThat(conversion.from()).isEqualTo(old.apiVersion());
        assertThat(conversion.manifest().tree().at(pointer)).hasToString(expected);
    }

    @Test
    void aDefaultNeverReplacesWhatTheAuthorWrote() {
        Manifest old = other("Deployment extensions")
                .edit(
                        tree -> tree.withObjectProperty("spec")
                                .setAll(
                                        Fixtures.tree(
                                                "{strategy: {type: Recreate}, revisionHistoryLimit: 0, selector: {matchExpressions: []}}")));

        JsonNode spec = Converter.convert(old, on(34)).manifest().tree().path("spec");

        old.tree()
                .path("spec")
                .forEachEntry((field, value) -> assertThat(spec.path(field)).isEqualTo(value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            policy/v1beta1     | PodSecurityPolicy   | 25 | {}                                  | kind
            extensions/v1beta1 | PodSecurityPolicy   | 34 | {}                                  | kind
            policy/v1beta1     | PodDisruptionBudget | 34 | spec: {selector: {}}                | spec.selector
            policy/v1beta1     | PodDisruptionBudget | 34 | spec: {selector: {matchLabels: {}}} | spec.selector
            apps/v1beta1       | Deployment          | 34 | spec: {rollbackTo: {revision: 1}}   | spec.rollbackTo
            discovery.k8s.io/v1beta1 | EndpointSlice | 34 | {}                                  | apiVersion
            admissionregistration.k8s.io/v1      | ValidatingAdmissionPolicy    | 21 | {} | apiVersion
            admissionregistration.k8s.io/v1beta1 | MutatingWebhookConfiguration | 34 | webhooks: [{sideEffects: Some}]  | webhooks[0].sideEffects
            admissionregistration.k8s.io/v1beta1 | MutatingWebhookConfiguration | 34 | webhooks: [{name: a}, {name: a}] | webhooks[1].name
            autoscaling/v2 | HorizontalPodAutoscaler | 21 | spec: {behavior: {scaleUp: {tolerance: 1}}} | spec.behavior.scaleUp.tolerance
            flowcontrol.apiserver.k8s.io/v1 | PriorityLevelConfiguration | 25 | spec: {limited: {lendablePercent: 5}} | spec.limited.lendablePercent
            flowcontrol.apiserver.k8s.io/v1 | PriorityLevelConfiguration | 28 | spec: {limited: {nominalConcurrencyShares: 0}} | spec.limited.nominalConcurrencyShares
            apiextensions.k8s.io/v1beta1 | CustomResourceDefinition | 34 | spec: {group: a.example.com} | spec.versions
            """)
    void refusesAChangeOfMeaningAndSaysWhatToDo(String apiVersion, String kind, int minor, String body, String field) {
        Manifest manifest = Fixtures.manifest(apiVersion, kind, body);

        Conversion conversion = Converter.convert(manifest, on(minor));

        assertThat(conversion.manifest()).isSameAs(manifest);
        assertThat(conversion.from()).isNull();
        assertThat(conversion.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.blocks()).isTrue();
            assertThat(finding.field()).isEqualTo(field);
            assertThat(finding.fix()).isNotEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource({
        "ValidatingWebhookConfiguration unknown-effects, webhooks[0].sideEffects",
        "CustomResourceDefinition bolts.tools.k8s.io, spec.group"
    })
    void warnsOfWhatItHadToDeclare(String id, String field) {
        assertThat(Converter.convert(other(id), on(34)).findings())
                .noneMatch(Finding::blocks)
                .extracting(Finding::field)
                .containsExactly(field);
    }

    @Test
    void identitySurvivesAMoveToAnotherGroup() {
        assertThat(Fixtures.oldVersions())
                .allMatch(old -> Converter.canonical(old.id().groupKind())
                        .equals(Converter.convert(old, on(34)).manifest().id().groupKind()));
        assertThat(Converter.canonical(new GroupKind("extensions", "Ingress"))).isEqualTo(Kinds.INGRESS);
        assertThat(List.of(new GroupKind("config.openshift.io", "Ingress"), new GroupKind("extensions", "Role")))
                .allMatch(kind -> Converter.canonical(kind).equals(kind));
    }

    @Test
    void aPatternTooCostlyToCompileIsLeftForTheServerToJudge() {
        for (String pattern : List.of("(((a{1000}){1000}){1000}){1000}", "(".repeat(50_000) + ")".repeat(50_000))) {
            String schema = "{properties: {a: {type: string, default: a, pattern: '%s'}}}".formatted(pattern);
            Manifest crd = Fixtures.crd("costly", "validation: {openAPIV3Schema: %s}".formatted(schema));

            assertThat(Converter.convert(crd, ServedApis.current())
                            .manifest()
                            .tree()
                            .findValue("pattern")
                            .stringValue())
                    .isEqualTo(pattern);
        }
    }

    @Test
    void noShapeOfTreeThrowsOrChangesTheOriginal() {
        var dice = new Dice(1);
        var values = new RandomValues(dice);
        List<Manifest> manifests = new ArrayList<>(Fixtures.oldVersions());
        for (int seed = 0; seed < 40; seed++) {
            manifests.add(RandomCrds.crd(seed));
        }
        for (int round = 0; round < Integer.getInteger("shapes.count", 5000); round++) {
            Manifest original = dice.oneOf(manifests);
            ObjectNode tree = original.expanded();
            for (int left = 1 + dice.below(3); left > 0; left--) {
                replaceSomewhere(tree, values.value(Json.object(), 7), dice);
            }
            var broken = new Manifest(original.place(), tree.deepCopy());

            Converter.convert(broken, on(21 + dice.below(14))).manifest().json();
            TypedDefaults.fill(broken);

            assertThat(broken.tree()).isEqualTo(tree);
        }
    }

    private static void replaceSomewhere(JsonNode node, JsonNode value, Dice dice) {
        int index = dice.below(node.size());
        JsonNode child = List.copyOf(node.values()).get(index);
        if (!child.isEmpty() && dice.percent(85)) {
            replaceSomewhere(child, value, dice);
        } else if (node instanceof ObjectNode object) {
            object.set(List.copyOf(object.propertyNames()).get(index), value);
        } else {
            ((ArrayNode) node).set(index, value);
        }
    }

    private static ServedApis on(int minor) {
        return ServedApis.of(new KubeVersion(1, minor));
    }

    private static Manifest other(String id) {
        return OTHERS.stream()
                .filter(manifest -> manifest.id().toString().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
