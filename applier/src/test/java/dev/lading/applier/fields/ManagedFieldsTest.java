package dev.lading.applier.fields;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.RawApi;
import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ManagedFieldsTest {
    private static final String US = "lading";

    private final RawApi api = new RawApi(sandbox());
    private final String namespace = api.namespace();
    private final String configMaps = "/api/v1/namespaces/" + namespace + "/configmaps";
    private final String configMap = configMaps + "/c";
    private final String deployments = "/apis/apps/v1/namespaces/" + namespace + "/deployments";
    private final String deployment = deployments + "/d";

    Sandbox sandbox() {
        return Sandbox.shared();
    }

    private static ObjectNode configMap(String data) {
        return json("{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: 'c'}, data: {%s}}", data);
    }

    /** Paused, so that no Pod comes of it. */
    private static ObjectNode deployment(String spec, String container) {
        return json("""
                {apiVersion: 'apps/v1', kind: 'Deployment', metadata: {name: 'd'},
                 spec: {%s paused: true, selector: {matchLabels: {app: 'd'}},
                        template: {metadata: {labels: {app: 'd'}}, spec: {containers: [{%s name: 'app', image: 'i'}]}}}}""", spec, container);
    }

    private JsonNode own(String path, Optional<ArrayNode> managedFields) {
        return api.patch(path, US, json("{metadata: {managedFields: %s}}", managedFields.orElseThrow()));
    }

    private Optional<ArrayNode> fold(String path) {
        return ManagedFields.fold(api.get(path), US, ManagedFields.DEFAULT_OLD_MANAGERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"apply", "apply --server-side", "create"})
    void aKeyThatKubectlSetGoesOnceFolded(String verb) {
        sandbox()
                .kubectlWithInput(
                        configMap("a: '1', b: '2'").toString(),
                        (verb + " --validate=false -f - -n " + namespace).split(" "))
                .orThrow();
        api.patch(configMap, "some-operator", configMap("theirs: '3'"));

        own(configMap, fold(configMap));
        JsonNode live = api.apply(configMap, US, configMap("a: '1'"));

        assertThat(live.path("data").propertyNames()).containsExactly("a", "theirs");
        assertThat(Json.textMap(live, "/metadata/annotations")).isEmpty();
        assertThat(fold(configMap)).isEmpty();
    }

    @Test
    void foldingJoinsOurOwnEntriesAndReachesListItems() {
        api.create(deployments + "?fieldManager=helm", deployment("", "env: [{name: 'OLD', value: '1'}],"));
        api.apply(deployment, US, deployment("", ""));
        api.patch(deployment, US, json("{spec: {minReadySeconds: 5}}"));

        own(deployment, fold(deployment));

        assertThat(api.apply(deployment, US, deployment("", "")).path("spec").toString())
                .doesNotContain("OLD", "minReadySeconds");
    }

    @Test
    void anUntrackedObjectIsFoldedAfterAFirstApplyAndKeepsItsFinalizers() {
        api.create(configMaps, configMap("a: '1', b: '2'"));
        JsonNode untracked =
                api.patch(configMap, "x", json("{metadata: {managedFields: [{}], finalizers: ['a.test/keep']}}"));
        assertThat(ManagedFields.isUntracked(untracked)).isTrue();
        assertThat(fold(configMap)).isEmpty();

        api.apply(configMap, US, configMap("a: '1'"));
        own(configMap, fold(configMap));
        JsonNode live = api.apply(configMap, US, configMap("a: '1'"));

        assertThat(live.path("data").propertyNames()).containsExactly("a");
        assertThat(Json.texts(live, "/metadata/finalizers")).containsExactly("a.test/keep");
        assertThat(fold(configMap)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v1       | Service               | type: 'NodePort', selector: {a: 'b'}, ports: [{port: 80}]
            v1       | PersistentVolumeClaim | accessModes: ['ReadWriteOnce'], resources: {requests: {storage: '1Gi'}}
            batch/v1 | Job                   | parallelism: 0, completions: 1, template: {spec: {restartPolicy: 'Never', containers: [{name: 'a', image: 'i'}]}}
            """)
    void adoptionKeepsWhatTheServerAssigned(String apiVersion, String kind, String spec) {
        String collection = (apiVersion.equals("v1") ? "/api/" : "/apis/") + apiVersion + "/namespaces/" + namespace
                + "/" + kind.toLowerCase(Locale.ROOT) + "s";
        for (String name : List.of("tracked", "untracked")) {
            String path = collection + "/" + name;
            ObjectNode manifest = json(
                    "{apiVersion: '%s', kind: '%s', metadata: {name: '%s'}, spec: {%s}}", apiVersion, kind, name, spec);
            JsonNode before = api.create(collection + "?fieldManager=helm", manifest);
            if (name.equals("untracked")) {
                api.patch(path, "x", json("{metadata: {managedFields: [{}]}}"));
                api.apply(path, US, manifest);
            }
            own(path, fold(path));
            // A claim may be bound meanwhile, so the spec can gain fields.
            assertThat(api.apply(path, US, manifest).path("spec").properties())
                    .as(name)
                    .containsAll(before.path("spec").properties());
        }
    }

    @Test
    void statusIsNeverFoldedEvenWithoutASubresource() {
        JsonNode live = json(
                "{metadata: {managedFields: [{manager: 'helm', operation: 'Update', fieldsV1: {'f:spec': {}, 'f:status': {'f:a': {}}}}]}}");
        assertThat(ManagedFields.fold(live, US, Set.of("helm")).orElseThrow())
                .containsExactly(
                        json("{manager: 'helm', operation: 'Update', fieldsV1: {'f:status': {'f:a': {}}}}"),
                        json("{manager: 'lading', operation: 'Apply', fieldsV1: {'f:spec': {}}}"));
    }

    @Test
    void releasedFieldsKeepTheirValuesWhenOmitted() {
        List<FieldPath> fields = Stream.of("spec.replicas", "spec.template.spec.containers[*].env[0]")
                .map(FieldPath::parse)
                .toList();
        JsonNode live = api.apply(
                deployment, US, deployment("replicas: 5,", "env: [{name: 'KEPT', value: '1'}, {name: 'DROPPED'}],"));

        own(deployment, ManagedFields.release(live, US, fields, "heir"));
        live = api.apply(deployment, US, deployment("", ""));

        assertThat(live.at("/spec/replicas").intValue()).isEqualTo(5);
        assertThat(live.at("/spec/template/spec/containers/0/env")).containsExactly(json("{name: 'KEPT', value: '1'}"));
        assertThat(ManagedFields.release(live, US, fields, "heir")).isEmpty();
    }

    @Test
    void aHandEditIsNamedByManagerAndField() {
        ObjectNode desired = deployment("replicas: 2,", "ports: [{containerPort: 80, name: 'web'}],");
        String fingerprint = ManagedFields.fingerprint(api.apply(deployment, US, desired), US);
        assertThat(ManagedFields.fingerprint(
                        api.patch(deployment, "other", json("{metadata: {labels: {a: 'b'}}}")), US))
                .isEqualTo(fingerprint);

        JsonNode live = api.patch(
                deployment,
                "kubectl-edit",
                deployment(
                        "replicas: 3,",
                        "ports: [{containerPort: 80, name: 'x'}], env: [{name: 'DEBUG', value: '1'}],"));

        String app = "spec.template.spec.containers[name=app]";
        String port = app + ".ports[containerPort=80,protocol=TCP].name";
        assertThat(ManagedFields.foreignFields(live, US))
                .containsEntry("kubectl-edit", List.of("spec.replicas", app + ".env[name=DEBUG]", port))
                .containsEntry("other", List.of("metadata.labels.a"));
        assertThat(ManagedFields.contested(desired, live, US))
                .isEqualTo(Map.of("kubectl-edit", List.of("spec.replicas", port)));
        assertThat(ManagedFields.fingerprint(live, US))
                .isNotEqualTo(fingerprint)
                .isNotEmpty();
        assertThat(ManagedFields.fingerprint(live, "kubectl-edit")).isEmpty();
        assertThat(Stream.of("kubectl-edit", "other", US).filter(ManagedFields::isInteractive))
                .containsExactly("kubectl-edit");
    }

    @Test
    void retargetingMergesEntriesThatWouldCollide() {
        JsonNode live = json("""
                {metadata: {managedFields: [
                  {manager: 'm', operation: 'Update', apiVersion: 'g/v1alpha1', fieldsV1: {'f:spec': {}}},
                  {manager: 'm', operation: 'Update', apiVersion: 'g/v1', fieldsV1: {'f:spec': {'f:b': {}}}}]}}""");
        assertThat(ManagedFields.retarget(live, Set.of("g/v1alpha1"), "g/v1").orElseThrow())
                .containsExactly(
                        json(
                                "{manager: 'm', operation: 'Update', apiVersion: 'g/v1', fieldsV1: {'f:spec': {'.': {}, 'f:b': {}}}}"));
        assertThat(ManagedFields.retarget(live, Set.of("g/v1beta1"), "g/v1")).isEmpty();
    }
}
