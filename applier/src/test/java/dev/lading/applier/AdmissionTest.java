package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Json;
import dev.lading.registry.Loaded;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the server refuses today, and will take once the same run has done its earlier part. */
class AdmissionTest {
    private static final String DELETED = "annotations: {release.openshift.io/delete: 'true'}";

    private final Bed bed = new Bed();

    @AfterEach
    void close() {
        bed.close();
    }

    @Test
    void aPolicyThatTheSameReleaseRelaxesIsGivenTimeToTakeEffect() {
        bed.complete(bed.payload("1.0.0", "all.yaml", policy("'two'", "", "") + configMap("c", "k: one")));
        awaitRefusalOf("two");

        bed.complete(bed.payload("1.0.1", "all.yaml", policy("'one'", "", "") + configMap("c", "k: two")));

        assertThat(Json.text(bed.configMap("c").orElseThrow(), "/data/k")).isEqualTo("two");
    }

    @Test
    void aDenialThatNamesAConstraintWhichChangesFirstIsNoRefusal() {
        String rules = widgetCrd(version("v1", true, "banned"))
                + policy(
                        "params.spec.banned",
                        "paramKind: {apiVersion: $N.example.com/v1, kind: Widget},",
                        "paramRef: {name: house-rules, namespace: $N, parameterNotFoundAction: Allow},");
        String banningTwo = widget("v1", "name: house-rules", "banned: two");
        bed.complete(bed.payload("1.0.0", "0000_10_a_all.yaml", rules + banningTwo + widget("v1", "name: house", "")));
        awaitRefusalOf("two");

        assertThat(bed.refusals(bed.payload(
                        "1.0.1",
                        "0000_10_a_all.yaml",
                        rules + banningTwo + widget("v1", "name: house", "banned: unrelated"),
                        "0000_20_b_all.yaml",
                        configMap("c", "k: two"))))
                .extracting(Problem::check)
                .containsExactly(Check.DRY_RUN);
        bed.complete(bed.payload(
                "1.0.1",
                "0000_10_a_all.yaml",
                rules + widget("v1", "name: house-rules", "banned: three"),
                "0000_20_b_all.yaml",
                configMap("c", "k: two")));
    }

    @Test
    void anInstanceMayUseAFieldThatWhatItDependsOnWillInstall() {
        String dependant = "name: w, annotations: {lading.dev/depends-on: Deployment/operator}";
        bed.kubectl(widgetCrd(version("v1", true, "a")), "apply", "-f", "-");
        bed.kubectl("", "wait", "--for=condition=Established", "crd/widgets.$N.example.com");
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("operator", "") + widget("v1", dependant, "a: x")));
        Loaded second = bed.payload(
                "1.0.1", "all.yaml", deployment("operator", "round: two") + widget("v1", dependant, "b: x"));
        assertThat(bed.plan(second).refusals()).isEmpty();

        CompletableFuture<Outcome> run = bed.start(second);
        bed.awaitBlocker("ChangePropagating");
        bed.kubectl(widgetCrd(version("v1", true, "a", "b")), "apply", "-f", "-");

        assertThat(run.join().result()).isEqualTo(Outcome.Result.COMPLETED);
    }

    @Test
    void aFullQuotaOfObjectsDoesNotRefuseAReplacement() {
        String quota =
                "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {count/jobs.batch: 1}}}\n";
        bed.complete(bed.payload("1.0.0", "0000_10_a_job.yaml", job("migrate", "", ""), "all.yaml", quota));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> Json.text(
                                bed.api.get(bed.path("v1", "resourcequotas", "q")), "/status/used/count~1jobs.batch")
                        .equals("1"));

        assertThat(bed.plan(bed.payload("1.0.1", "all.yaml", quota + job("migrate", "", "") + job("extra", "", "")))
                        .refusals())
                .singleElement()
                .asString()
                .contains("exceeded quota");
        bed.complete(bed.payload("1.0.1", "all.yaml", quota + job("migrate", "", "round: two")));
    }

    @Test
    void aQuotaHasNotDriftedBecauseTheServerSpellsItsAmountsAnotherWay() {
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 10, cpu: 0.5, memory: 1024Mi, requests.storage: 2000k}}}");
        bed.complete(payload);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.api
                        .get(bed.path("v1", "resourcequotas", "q"))
                        .at("/status/used")
                        .isObject());

        assertThat(bed.plan(payload).writes()).isEmpty();
    }

    @Test
    void aPortMayPassFromAServiceThatIsDeletedFirst() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(1) + onNodePort("old", "")));
        String port = "nodePort: "
                + bed.api
                        .get(bed.path("v1", "services", "old"))
                        .at("/spec/ports/0/nodePort")
                        .asInt() + ", ";
        String successor = ballast(1) + onNodePort("new", port);

        assertThat(bed.refusals(bed.payload("1.0.1", "all.yaml", successor)))
                .singleElement()
                .asString()
                .contains("already allocated");
        bed.complete(bed.payload(
                "1.0.1",
                "0000_10_a_old.yaml",
                service("old").replace("{name: old}", "{name: old, " + DELETED + "}"),
                "all.yaml",
                successor));
    }

    private static String onNodePort(String name, String port) {
        return service(name).replace("spec: {", "spec: {type: NodePort, ").replace("port: 443", port + "port: 443");
    }

    private void awaitRefusalOf(String value) {
        await().atMost(Duration.ofSeconds(45))
                .until(() -> bed.sandbox
                        .kubectl(
                                "-n",
                                bed.name,
                                "create",
                                "configmap",
                                "probe",
                                "--from-literal=k=" + value,
                                "--dry-run=server")
                        .stderr()
                        .contains("house-rules"));
    }

    /** Refuses the ConfigMaps of {@code $N} whose {@code k} is the value of this expression. */
    private static String policy(String banned, String paramKind, String paramRef) {
        return """
            ---
            {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: $N}, spec: {%s
              failurePolicy: Ignore,
              matchConstraints: {
                namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $N}},
                resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]},
              validations: [{expression: "object.?data.k.orValue('') != %s", message: "[house-rules] forbid this"}]}}
            ---
            {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: $N},
              spec: {%s policyName: $N, validationActions: [Deny]}}
            """.formatted(paramKind, banned, paramRef);
    }
}
