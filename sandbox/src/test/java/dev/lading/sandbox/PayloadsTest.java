package dev.lading.sandbox;

import static dev.lading.sandbox.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whole payloads, applied by kubectl: the stand-in must carry them without Lading's help. */
class PayloadsTest {
    private static final Path ROOT = Path.of(System.getProperty("lading.root"));
    private static final Path SHARED = ROOT.resolve("../shared/payloads");

    @Test
    @Tag("shared")
    void openShiftsWorkloadsAndOperatorsTurnReady() throws IOException {
        Path payload = SHARED.resolve("openshift-4.21.0");
        List<String> selected = documentsIn(payload.resolve("release-manifests")).stream()
                .filter(text -> has(text, "include.release.openshift.io/self-managed-high-availability: .true"))
                .filter(text -> !has(text, "release.openshift.io/feature-set: ") || has(text, "feature-set: .*Default"))
                .filter(text -> !has(text, "release.openshift.io/delete: "))
                .toList();
        try (var sandbox = Sandbox.start(SandboxOptions.defaults())) {
            apply(sandbox, SHARED.resolve("openshift-prerequisites.yaml"));
            apply(sandbox, payload.resolve("manifests/0000_00_cluster-version-operator_00_namespace.yaml"));
            apply(sandbox, payload.resolve("manifests/0000_00_cluster-version-operator_01_clusteroperators.crd.yaml"));
            apply(sandbox, ofKind(selected, "Namespace|PriorityClass"));
            apply(sandbox, ofKind(selected, "ServiceAccount|ConfigMap|Service|Deployment|DaemonSet|Job"));
            apply(
                    sandbox,
                    ofKind(selected, "ClusterOperator").stream()
                            .map(text -> has(text, "^spec: \\{") ? text : text + "\nspec: {}\n")
                            .toList());

            awaitWorkloads(sandbox, 33);
            sandbox.kubectl("wait", "--for=condition=Available", "clusteroperators", "--all")
                    .orThrow();
        }
    }

    @Test
    @Tag("shared")
    void kubePrometheusTurnsReadyWithItsApiService() {
        try (var sandbox = Sandbox.start(SandboxOptions.defaults())) {
            apply(sandbox, SHARED.resolve("kube-prometheus-0.17.0/setup"));
            apply(sandbox, SHARED.resolve("kube-prometheus-0.17.0"));

            awaitWorkloads(sandbox, 6);
            sandbox.kubectl("wait", "--for=condition=Available", "apiservice/v1beta1.metrics.k8s.io")
                    .orThrow();
            assertThat(sandbox.kubectl("api-resources").stderr()).isEmpty();
        }
    }

    @Test
    @Tag("shared")
    void olmTurnsReadyOnAnOldServer() {
        try (var sandbox = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion("1.21"))) {
            apply(sandbox, SHARED.resolve("olm-0.18.3"));

            awaitWorkloads(sandbox, 2);
        }
    }

    /** On 1.21, since kubectl cannot convert the samples' v1beta1 CRD. */
    @Test
    @Tag("tools")
    void theSamplesTurnReadyExceptForTheBrokenOne() throws IOException {
        try (var sandbox = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion("1.21"))) {
            var scene = new Scene(sandbox, "acme-system");
            OperatorsTest.installCrd(sandbox);
            for (String version : List.of("1.0.0", "1.1.0", "1.2.0", "1.2.1", "1.3.0")) {
                scene.kubectl("delete", "jobs", "--all");
                apply(sandbox, documentsIn(ROOT.resolve("manifests-samples").resolve(version)));
                scene.waitFor("condition=Complete", "job/migrate-schema");
                if (version.equals("1.2.0")) {
                    eventually()
                            .untilAsserted(() -> assertThat(scene.get("pods", "{..waiting.message}"))
                                    .contains("Back-off pulling image \"example.com/acme/router"));
                } else {
                    awaitWorkloads(sandbox, 5);
                }
            }
        }
    }

    private static void awaitWorkloads(Sandbox sandbox, int atLeast) {
        String template = "{range .items[*]}{.metadata.name} {.metadata.generation}={.status.observedGeneration}"
                + " {.spec.replicas}{.status.desiredNumberScheduled}={.status.readyReplicas}{.status.numberReady}"
                + "={.status.updatedReplicas}{.status.updatedNumberScheduled}{\"\\n\"}{end}";
        eventually().untilAsserted(() -> {
            List<String> workloads = sandbox.kubectl("get", "deploy,ds,sts", "-A", "-o", "jsonpath=" + template)
                    .orThrow()
                    .lines()
                    .toList();
            assertThat(workloads.stream().filter(line -> !line.matches("\\S+ (\\d+)=\\1 (\\d+)=\\2=\\2")))
                    .as(() -> sandbox.kubectl("get", "events", "-A", "--field-selector=type=Warning")
                            .stdout())
                    .isEmpty();
            assertThat(workloads).hasSizeGreaterThanOrEqualTo(atLeast);
        });
    }

    /** kubectl orders nothing, so it is run until it succeeds. */
    private static void apply(Sandbox sandbox, String input, String file) {
        eventually().untilAsserted(() -> {
            var result = sandbox.kubectlWithInput(input, "apply", "--server-side", "--validate=false", "-f", file);
            assertThat(result.exitCode()).as(result.stderr()).isZero();
        });
    }

    private static void apply(Sandbox sandbox, Path path) {
        apply(sandbox, "", path.toString());
    }

    private static void apply(Sandbox sandbox, List<String> documents) {
        apply(sandbox, String.join("\n---\n", documents), "-");
    }

    private static List<String> documentsIn(Path folder) throws IOException {
        var documents = new ArrayList<String>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.ya?ml"))
                    .sorted()
                    .toList()) {
                documents.addAll(List.of(Files.readString(file).split("(?m)^---$", -1)));
            }
        }
        return documents;
    }

    private static List<String> ofKind(List<String> documents, String kinds) {
        return documents.stream()
                .filter(text -> has(text, "^kind: \"?(" + kinds + ")\"?$"))
                .toList();
    }

    private static boolean has(String text, String regex) {
        return Pattern.compile(regex, Pattern.MULTILINE).matcher(text).find();
    }
}
