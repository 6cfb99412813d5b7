package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.webhook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Problem;
import dev.lading.payload.Json;
import dev.lading.payload.Pods;
import dev.lading.registry.Loaded;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Fields that a manifest drops or leaves blank, where the server does not simply follow. */
class RemovedFieldsTest {
    private static final String ACCOUNT = "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: own}}\n";

    private final Bed bed = new Bed();

    @AfterEach
    void close() {
        bed.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"serviceAccountName", "serviceAccount"})
    void aWorkloadLeavesTheAccountThatItsManifestDrops(String field) {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(1) + ACCOUNT + runningAs(field, "own")));
        Loaded second = bed.payload("1.0.1", "all.yaml", ballast(1) + deployment("web", ""));

        bed.complete(second);

        assertThat(Pods.serviceAccount(web())).isEmpty();
        assertThat(bed.plan(second).writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"serviceAccountName", "serviceAccount"})
    void aWorkloadMovesToAnotherAccountUnderEitherName(String field) {
        bed.complete(bed.payload("1.0.0", "all.yaml", ACCOUNT + runningAs(field, "default")));

        bed.complete(bed.payload("1.0.1", "all.yaml", ACCOUNT + runningAs("serviceAccount", "own")));

        assertThat(Pods.serviceAccount(web())).isEqualTo("own");
    }

    @Test
    void anAdoptedWorkloadLeavesTheAccountTooButNotOneThatAnotherManagerSet() {
        bed.kubectl(ACCOUNT + runningAs("serviceAccountName", "own"), "apply", "-f", "-");
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "")));
        assertThat(Pods.serviceAccount(web())).isEmpty();

        bed.api.patch(webPath(), "injector", json("{spec: {template: {spec: {serviceAccountName: 'own'}}}}"));
        bed.complete(bed.payload("1.0.1", "all.yaml", deployment("web", "round: two")));
        assertThat(Pods.serviceAccount(web())).isEqualTo("own");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ClusterIP", "NodePort"})
    void aServiceThatIsNoLongerHeadlessMustBeRecreated(String type) {
        String plain = service("web").replace("spec: {", "spec: {type: " + type + ", ");
        bed.complete(bed.payload("1.0.0", "all.yaml", service("web").replace("spec: {", "spec: {clusterIP: None, ")));

        assertThat(bed.refusals(bed.payload("1.0.1", "all.yaml", plain)))
                .extracting(Problem::check)
                .containsExactly(Check.IMMUTABLE);
        bed.complete(bed.payload(
                "1.0.1",
                "all.yaml",
                plain.replace("{name: web}", "{name: web, annotations: {lading.dev/recreate: 'true'}}")));

        assertThat(Json.text(bed.api.get(bed.path("v1", "services", "web")), "/spec/clusterIP"))
                .isNotEqualTo("None");
    }

    @Test
    void aServiceGoesThroughEveryType() {
        int patch = 0;
        for (String type :
                new String[] {"ClusterIP", "LoadBalancer", "NodePort", "ClusterIP", "ExternalName", "ClusterIP"}) {
            String spec =
                    "spec: {type: " + type + (type.equals("ExternalName") ? ", externalName: example.com, " : ", ");
            bed.complete(
                    bed.payload("1.0." + patch++, "all.yaml", service("web").replace("spec: {", spec)));

            assertThat(Json.text(bed.api.get(bed.path("v1", "services", "web")), "/spec/type"))
                    .isEqualTo(type);
        }
    }

    @Test
    void aProbeChangesItsHandler() {
        bed.complete(bed.payload("1.0.0", "all.yaml", probed("httpGet: {port: 8443}")));

        bed.complete(bed.payload("1.0.1", "all.yaml", probed("tcpSocket: {port: 8443}")));

        assertThat(Pods.spec(web()).at("/containers/0/livenessProbe").propertyNames())
                .contains("tcpSocket")
                .doesNotContain("httpGet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Cg==", "''"})
    void aBlankCaBundleDoesNotEraseTheOneThatTheBackendWrote(String blank) {
        String configuration = webhook("hook")
                .replace("clientConfig: {", "failurePolicy: Ignore\n  clientConfig: {caBundle: " + blank + ", ");
        bed.complete(bed.payload("1.0.0", "all.yaml", configuration));
        String path = bed.text("/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/$N");
        String bundle = Base64.getEncoder().encodeToString("the backend's".getBytes(UTF_8));
        bed.api.apply(
                path,
                "backend",
                json(
                        bed.text(
                                "{apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingWebhookConfiguration', metadata: {name: '$N'}, webhooks: [{name: 'check.$N.example.com', clientConfig: {caBundle: '%s'}}]}"),
                        bundle));

        bed.complete(bed.payload("1.0.1", "all.yaml", configuration.replace("CREATE, ", "")));

        assertThat(Json.text(bed.api.get(path), "/webhooks/0/clientConfig/caBundle"))
                .isEqualTo(bundle);
    }

    private static String runningAs(String field, String account) {
        return deployment("web", "").replace("containers:", field + ": " + account + ", containers:");
    }

    private static String probed(String handler) {
        return deployment("web", "").replace("name: app,", "name: app, livenessProbe: {" + handler + "},");
    }

    private JsonNode web() {
        return bed.api.get(webPath());
    }

    private String webPath() {
        return bed.path("apps/v1", "deployments", "web");
    }
}
