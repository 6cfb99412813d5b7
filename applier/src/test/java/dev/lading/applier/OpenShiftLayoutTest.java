package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.mounting;
import static dev.lading.applier.fixtures.Yaml.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.options.Choices;
import dev.lading.applier.options.Options;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.state.RefusedException;
import dev.lading.payload.Json;
import dev.lading.payload.Pods;
import dev.lading.payload.convert.ServedApis;
import dev.lading.registry.Loaded;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Where a payload with {@code release-manifests/} is treated as its authors expect of the cluster-version-operator. */
class OpenShiftLayoutTest {
    private static final String INCLUDED = "include.release.openshift.io/self-managed-high-availability: 'true'";

    @AutoClose
    final Bed bed = new Bed();

    @Test
    void aFirstInstallIsFlatAndDropsUnknownFields() {
        String needsLater = mounting("configMap: {name: later}", deployment("web", INCLUDED, "colour: red", ""));

        bed.complete(
                release("4.1.0", "0000_10_web_all.yaml", needsLater, "0000_90_later_all.yaml", included("later", "")));

        assertThat(bed.heard(Event.Notice.class))
                .extracting(Event.Notice::message)
                .containsExactly(bed.text("Deployment $N/web: the unknown field spec.colour is dropped"));
    }

    @Test
    void inAnUpgradeASlowWorkloadHoldsCompletionAndAFailedOneItsLevel() {
        bed.complete(release(
                "4.1.0",
                "0000_10_web_all.yaml",
                deployment("web", INCLUDED, "", ""),
                "0000_20_later_all.yaml",
                included("later", "")));
        String broken =
                deployment("web", INCLUDED, "progressDeadlineSeconds: 3", "sandbox.lading.dev/fail: image-pull");

        assertThat(bed.apply(release(
                                "4.1.1",
                                "0000_10_web_all.yaml",
                                broken,
                                "0000_20_later_all.yaml",
                                included("later", "v: slow")))
                        .result())
                .isEqualTo(Outcome.Result.FAILED);
        assertThat(bed.apply(release(
                                "4.1.2",
                                "0000_10_web_all.yaml",
                                broken,
                                "0000_20_later_all.yaml",
                                included("later", "v: failed")))
                        .result())
                .isEqualTo(Outcome.Result.FAILED);

        assertThat(Json.annotation(bed.configMap("later").orElseThrow(), "v")).isEqualTo("slow");
    }

    @Test
    void onlyWhatIsAnnotatedIsDeletedAndOnlyByAnUpgrade() {
        bed.kubectl("", "create", "configmap", "obsolete");
        String obsolete = included("obsolete", "release.openshift.io/delete: 'true'");
        bed.complete(release("4.1.0", "0000_10_a_all.yaml", included("kept", "") + included("dropped", "") + obsolete));
        assertThat(bed.configMap("obsolete")).isPresent();

        Outcome outcome = bed.complete(release("4.1.1", "0000_10_a_all.yaml", included("kept", "") + obsolete));

        assertThat(bed.configMap("obsolete")).isEmpty();
        assertThat(outcome.leftBehind())
                .extracting(removal -> removal.id().name())
                .containsExactly("dropped");
    }

    @Test
    void aCapabilityThatTakesOverAnInstalledObjectIsEnabledAndChoicesAreRemembered() {
        String console = "capability.openshift.io/name: Console";
        String insights = included("insights", "capability.openshift.io/name: Insights");
        bed.apply(
                release("4.1.0", "0000_10_a_all.yaml", included("moves", "") + insights),
                bed.options().choices(new Choices("", "", "", Set.of(), "None", Set.of())));

        bed.complete(release(
                "4.1.1", "0000_10_a_all.yaml", included("moves", console) + included("sibling", console) + insights));

        assertThat(bed.configMap("sibling")).isPresent();
        assertThat(bed.configMap("insights")).isEmpty();
        assertThat(bed.status()
                        .condition("ImplicitlyEnabledCapabilities")
                        .orElseThrow()
                        .message())
                .isEqualTo("The following capabilities could not be disabled: Console");
    }

    @Test
    void anAdminGateHoldsAMinorUpgradeUntilItIsAcknowledged() {
        String gates = Stream.of("openshift-config-managed", "openshift-config")
                        .map(name -> "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s, annotations: {%s}}}\n"
                                .formatted(name, INCLUDED))
                        .collect(Collectors.joining())
                + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: admin-gates, namespace: openshift-config-managed, annotations: {%s}}, data: {ack-4.1-old-apis: Old APIs go., ack-4.0-past: Past.}}"
                        .formatted(INCLUDED);
        bed.complete(release("4.1.0", "0000_10_a_all.yaml", gates));
        assertThat(bed.refusals(release("4.2.0", "0000_10_a_all.yaml", gates)))
                .singleElement()
                .asString()
                .contains("[admin-ack] Old APIs go.", "ack-4.1-old-apis");

        bed.sandbox
                .kubectl(
                        "create",
                        "configmap",
                        "admin-acks",
                        "-n",
                        "openshift-config",
                        "--from-literal=ack-4.1-old-apis=true")
                .orThrow();

        bed.complete(release("4.2.0", "0000_10_a_all.yaml", gates));
    }

    @Test
    void namedContainersGetTheClustersProxy() {
        Loaded payload = release(
                "4.1.0",
                "0000_10_a_all.yaml",
                deployment("web", INCLUDED + ", config.openshift.io/inject-proxy: app", "", ""));
        Surroundings offline = Surroundings.offline(Options.defaults(), ServedApis.current());
        Surroundings proxied = new Surroundings(
                offline.served(),
                offline.namespaced(),
                "default",
                offline.requested(),
                Set.of(),
                Set.of(),
                () -> json("{status: {httpProxy: 'http://proxy.example.com', noProxy: '.svc'}}"));

        Target web = Desired.of(payload, Options.defaults(), proxied).targets().getFirst();

        assertThat(Json.items(Pods.spec(web.manifest().tree()), "/containers/0/env"))
                .containsExactlyInAnyOrder(
                        json("{name: 'HTTP_PROXY', value: 'http://proxy.example.com'}"),
                        json("{name: 'HTTPS_PROXY', value: ''}"),
                        json("{name: 'NO_PROXY', value: '.svc'}"));
    }

    @Test
    void aClusterWhoseOwnOperatorHoldsItsLeaseIsRefused() {
        bed.sandbox.kubectl("create", "namespace", "openshift-cluster-version");
        String lease = "/apis/coordination.k8s.io/v1/namespaces/openshift-cluster-version/leases/version";
        bed.api.apply(
                lease,
                "cvo",
                json(
                        "{apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: {name: 'version'}, spec: {holderIdentity: 'master-0', leaseDurationSeconds: 137, renewTime: '%s.000000Z'}}",
                        Instant.now().toString().substring(0, 19)));
        try {
            assertThatThrownBy(() -> bed.apply(release("4.1.0", "0000_10_a_all.yaml", included("a", ""))))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("master-0");
        } finally {
            bed.api.delete(lease);
        }
    }

    private static String included(String name, String annotations) {
        return "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, annotations: {%s, %s}}}\n"
                .formatted(name, INCLUDED, annotations);
    }

    private Loaded release(String version, String... files) {
        List<String> laidOut = new ArrayList<>(List.of(
                "release-manifests/release-metadata",
                        "{\"kind\": \"cincinnati-metadata-v0\", \"version\": \"" + version + "\"}",
                "release-manifests/image-references",
                        "{\"apiVersion\": \"image.openshift.io/v1\", \"kind\": \"ImageStream\", \"metadata\": {\"name\": \""
                                + version + "\"}}"));
        IntStream.range(0, files.length)
                .forEach(i -> laidOut.add(i % 2 == 0 ? "release-manifests/" + files[i] : files[i]));
        return bed.payload(version, laidOut.toArray(String[]::new));
    }
}
