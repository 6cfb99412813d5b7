package dev.lading.applier.cause;

import static dev.lading.applier.cause.ServerLookup.collection;
import static dev.lading.applier.cause.ServerLookup.path;
import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.RawApi;
import dev.lading.applier.health.Expectation;
import dev.lading.applier.health.Health;
import dev.lading.applier.health.Verdict;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Real controllers make the Pods; the tests write what a kubelet or scheduler would say of them. */
class DiagnosisTest {
    private static final String NO_IMAGE =
            "containerStatuses: [{name: 'app', image: 'i:2', state: {waiting: {reason: 'ErrImagePull', message: 'not found'}}}]";
    private static final ConditionFactory SOON =
            await().atMost(Duration.ofSeconds(30)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50));

    private static Sandbox sandbox;

    private final RawApi api = new RawApi(sandbox);
    private final ServerLookup lookup = new ServerLookup(api);
    private final String namespace = api.namespace();

    @BeforeAll
    static void start() {
        sandbox = Sandbox.start(SandboxOptions.defaults().withStandIn(false));
    }

    @AfterAll
    static void stop() {
        sandbox.close();
    }

    private ObjectId workload(GroupKind kind, String image, String spec, String podSpec) {
        SOON.until(() -> api.find(path(ObjectId.of(Kinds.SERVICE_ACCOUNT, namespace, "default")))
                .isPresent());
        ObjectId id = ObjectId.of(kind, namespace, "w");
        String selector = "selector: {matchExpressions: [{key: 'app', operator: 'In', values: ['w', 'v']}]},";
        api.apply(
                path(id),
                "test",
                json("""
                {apiVersion: '%s/v1', kind: '%s', metadata: {name: 'w'},
                 spec: {%s template: {metadata: {labels: {app: 'w'}}, spec: {%s containers: [{name: 'app', image: '%s'}]}}}}""", kind.group(), kind.kind(), (kind.equals(Kinds.JOB) ? "" : selector) + spec, podSpec, image));
        return id;
    }

    private JsonNode report(String image, String status) {
        JsonNode pod = SOON.until(
                        () -> lookup.list(Kinds.POD, namespace, "app=w", "").stream()
                                .filter(found -> Json.text(found, "/spec/containers/0/image")
                                        .equals(image))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        return api.patch(path(ObjectId.of(Kinds.POD, pod)) + "/status", "kubelet", json("{status: {%s}}", status));
    }

    private String cause(ObjectId id) {
        return SOON.until(
                () -> {
                    lookup.requests = 0;
                    return Diagnosis.ofWorkload(id.groupKind(), api.get(path(id)), lookup);
                },
                cause -> !cause.isEmpty());
    }

    private Verdict health(ObjectId id) {
        return Health.of(id.groupKind(), api.get(path(id)), Expectation.at(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            containerStatuses: [{name: 'app', image: 'i', state: {waiting: {reason: 'ImagePullBackOff', message: 'denied'}}}] | container app cannot pull image i: denied
            containerStatuses: [{name: 'app', state: {waiting: {reason: 'CrashLoopBackOff'}}, lastState: {terminated: {exitCode: 137, reason: 'OOMKilled'}}}] | container app is in a crash loop, last exit code 137 (OOMKilled)
            containerStatuses: [{name: 'app', state: {waiting: {reason: 'CreateContainerConfigError', message: 'secret "db" not found'}}}] | container app cannot start: secret "db" not found
            conditions: [{type: 'PodScheduled', status: 'False', message: '0/3 nodes: Insufficient cpu'}] | cannot be scheduled: 0/3 nodes: Insufficient cpu
            """)
    void aDeploymentIsFollowedToItsPodInTwoRequests(String status, String expected) {
        ObjectId id = workload(Kinds.DEPLOYMENT, "i", "", "");
        JsonNode pod = report("i", status);
        assertThat(cause(id)).isEqualTo(ObjectId.of(pod) + ": " + expected);
        assertThat(lookup.requests).isEqualTo(2);
    }

    @Test
    void aBadImageFailsAtTheDeadlineAndTheWayBackIsNotBlamedForIt() {
        ObjectId id = workload(Kinds.DEPLOYMENT, "i:1", "", "");
        report("i:1", "phase: 'Running', conditions: [{type: 'Ready', status: 'True'}]");
        SOON.until(() -> health(id).equals(Verdict.READY));

        workload(Kinds.DEPLOYMENT, "i:2", "progressDeadlineSeconds: 1,", "");
        report("i:2", NO_IMAGE);
        assertThat(SOON.until(() -> health(id), verdict -> !(verdict instanceof Verdict.Waiting)))
                .isInstanceOf(Verdict.Failed.class);
        assertThat(cause(id)).endsWith("cannot pull image i:2: not found");

        workload(Kinds.DEPLOYMENT, "i:1", "", "");
        assertThat(Diagnosis.ofWorkload(Kinds.DEPLOYMENT, api.get(path(id)), lookup))
                .isEmpty();
        assertThat(SOON.until(() -> health(id), verdict -> !(verdict instanceof Verdict.Waiting)))
                .isEqualTo(Verdict.READY);
    }

    @Test
    void aVolumeThatCannotBeMountedIsFoundInTheEvents() {
        ObjectId id = workload(Kinds.STATEFUL_SET, "i", "", "");
        JsonNode pod = report("i", "phase: 'Pending'");
        for (String message : List.of("secret \"tls\" not found", "Unable to attach or mount volumes: timed out")) {
            api.create(
                    "/api/v1/namespaces/" + namespace + "/events",
                    json(
                            "{metadata: {generateName: 'e'}, type: 'Warning', reason: 'FailedMount', message: '%s', involvedObject: {namespace: '%s', uid: %s}}",
                            message, namespace, pod.at("/metadata/uid")));
        }
        assertThat(cause(id)).isEqualTo("Pod " + namespace + "/w-0: cannot mount a volume: secret \"tls\" not found");
    }

    @Test
    void anUnboundClaimIsFollowedToItsStorageClass() {
        api.create(
                collection(Kinds.PERSISTENT_VOLUME_CLAIM, namespace),
                json(
                        "{metadata: {name: 'c'}, spec: {storageClassName: 'fast', accessModes: ['ReadWriteOnce'], resources: {requests: {storage: '1Gi'}}}}"));
        ObjectId id =
                workload(Kinds.DEPLOYMENT, "i", "", "volumes: [{name: 'v', persistentVolumeClaim: {claimName: 'c'}}],");
        report(
                "i",
                "conditions: [{type: 'PodScheduled', status: 'False', message: 'pod has unbound immediate PersistentVolumeClaims'}]");
        assertThat(cause(id)).matches("(?i).*/c is not bound: StorageClass.*fast.* not found");
    }

    @Test
    void aDaemonSetIsFollowedToItsCurrentPod() {
        api.create("/api/v1/nodes", json("{metadata: {name: 'n'}}"));
        ObjectId id = workload(Kinds.DAEMON_SET, "i:2", "", "tolerations: [{operator: 'Exists'}],");
        report("i:2", NO_IMAGE);
        assertThat(cause(id)).endsWith("cannot pull image i:2: not found");
    }

    @Test
    void anApiServiceAndItsKindsAreFollowedToTheBackend() {
        ObjectId id = ObjectId.of(api.create(
                collection(Kinds.API_SERVICE, ""),
                json(
                        "{metadata: {name: 'v1.down.lading.test'}, spec: {group: 'down.lading.test', version: 'v1', groupPriorityMinimum: 1, versionPriority: 1, service: {namespace: '%s', name: 'api'}}}",
                        namespace)));
        String missing = "Service " + namespace + "/api was not found";
        assertThat(cause(id)).isEqualTo(missing);
        assertThat(Diagnosis.ofUnservedKind("down.lading.test/v1", "Widget", lookup))
                .isEqualTo(id + " is not available: " + missing);
        api.delete(path(id));
    }

    @Test
    void aFailedJobGivesItsExitCodeAndLastWords() {
        ObjectId id = workload(Kinds.JOB, "i", "backoffLimit: 0,", "restartPolicy: 'Never',");
        report(
                "i",
                "phase: 'Failed', containerStatuses: [{name: 'app', state: {terminated: {exitCode: 3, reason: 'Error', message: 'start\\nno table'}}}]");
        assertThat(cause(id)).endsWith("container app ended with exit code 3: no table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Deployment", "StatefulSet"})
    void aQuotaIsNamed(String kind) {
        String quotas = collection(Kinds.RESOURCE_QUOTA, namespace);
        api.create(quotas, json("{metadata: {name: 'q'}, spec: {hard: {pods: '0'}}}"));
        api.patch(quotas + "/q/status", "test", json("{status: {hard: {pods: '0'}, used: {pods: '0'}}}"));
        assertThat(cause(workload(new GroupKind("apps", kind), "i", "", "")))
                .contains("cannot create Pods: ", "exceeded quota: q");
    }

    @Test
    void anUnreachableWebhookIsFollowedToItsServiceAndThenItsPod() {
        api.create(collection(Kinds.VALIDATING_WEBHOOKS, ""), json("""
                {metadata: {generateName: 'w'}, webhooks: [{name: 'check.lading.test', sideEffects: 'None', admissionReviewVersions: ['v1'],
                  clientConfig: {service: {namespace: '%s', name: 'hook'}}, objectSelector: {matchLabels: {checked: 'yes'}},
                  rules: [{apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps']}]}]}""", namespace));
        JsonNode checked = json("{metadata: {generateName: 'c', labels: {checked: 'yes'}}}");
        String refusal = SOON.until(
                        () -> catchThrowable(() -> api.create(collection(Kinds.CONFIG_MAP, namespace), checked)),
                        Objects::nonNull)
                .getMessage();
        String start = "webhook \"check.lading.test\" cannot be reached: Service " + namespace + "/hook ";
        assertThat(Diagnosis.ofRefusal(refusal, lookup)).isEqualTo(start + "was not found");

        api.create(
                collection(Kinds.SERVICE, namespace),
                json("{metadata: {name: 'hook'}, spec: {selector: {app: 'w'}, ports: [{port: 443}]}}"));
        assertThat(Diagnosis.ofRefusal(refusal, lookup)).isEqualTo(start + "has no endpoints: no Pod matches app=w");

        workload(Kinds.DEPLOYMENT, "i:2", "", "");
        report("i:2", NO_IMAGE);
        assertThat(Diagnosis.ofRefusal(refusal, lookup))
                .startsWith(start + "has no endpoints: Pod ")
                .endsWith("cannot pull image i:2: not found");
        assertThat(Diagnosis.ofRefusal("admission webhook \"check.lading.test\" denied the request", lookup))
                .isEmpty();
    }

    @Test
    void aFinalizerIsNamed() {
        ObjectId id = ObjectId.of(api.create(
                collection(Kinds.CONFIG_MAP, namespace), json("{metadata: {name: 'c', finalizers: ['a.test/keep']}}")));
        api.delete(path(id));
        assertThat(cause(id)).isEqualTo("is being deleted, held by finalizer a.test/keep");
    }

    @Test
    void aMissingCrdIsNamed() {
        assertThat(Diagnosis.ofUnservedKind("a.test/v1", "Widget", lookup))
                .isEqualTo("no CustomResourceDefinition serves Widget in a.test/v1");
    }

    @Test
    void anOperatorSpeaksForItselfOnOneLine() {
        JsonNode live = json(
                "{status: {conditions: [{type: 'Degraded', status: 'True', message: 'two of\\nthree members down'}]}}");
        assertThat(Diagnosis.ofWorkload(Kinds.CLUSTER_OPERATOR, live, lookup)).isEqualTo("two of three members down");
        assertThat(lookup.requests).isZero();
    }
}
