package dev.lading.applier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.FieldDiff;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.options.Check;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.ObjectId;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Other projects' releases, unedited, installed and upgraded on a real server. */
@Tag("shared")
class RealPayloadsTest {
    private static final Path PAYLOADS = Path.of(System.getProperty("lading.root"), "..", "shared", "payloads");

    /** What the server or its controllers assign. */
    private static final Pattern ASSIGNED = Pattern.compile(
            "spec\\.clusterIPs?.*|secrets.*|.*deployment\\.kubernetes\\.io/revision.*|.*deprecated\\.daemonset\\.template\\.generation.*|.*caBundle");

    private record Version(String folder, String number) {}

    @Test
    void kubePrometheusUpgradesToWhatAFreshInstallGives() {
        upgradeEqualsFreshInstall(
                "1.34",
                _ -> {},
                _ -> {},
                new Version("kube-prometheus-0.17.0", "0.17.0"),
                new Version("kube-prometheus-0.18.0", "0.18.0"));
    }

    @Test
    void kubePrometheusThatKubectlInstalledIsAdopted() {
        Version target = new Version("kube-prometheus-0.18.0", "0.18.0");
        try (Sandbox sandbox = Sandbox.start(SandboxOptions.defaults())) {
            Path first = PAYLOADS.resolve("kube-prometheus-0.17.0");
            sandbox.kubectl(
                            "apply",
                            "--server-side",
                            "-f",
                            first.resolve("setup").toString())
                    .orThrow();
            sandbox.kubectl("wait", "--for=condition=Established", "crd", "--all")
                    .orThrow();
            sandbox.kubectl("apply", "-f", first.toString()).orThrow();

            Plan plan = complete(sandbox, target);

            assertThat(plan.changes())
                    .filteredOn(change -> change.action() == Action.ADOPT)
                    .hasSizeGreaterThan(100);
            assertEqualsFreshInstall(sandbox, plan, "1.34", _ -> {}, target);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.21", "1.34"})
    void olmUpgradesWithAUsersSubscriptionSurviving(String kubernetes) {
        String subscription = """
            {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: mine, namespace: operators},
             spec: {name: etcd, channel: alpha, source: operatorhubio-catalog, sourceNamespace: olm}}
            """;
        Consumer<Sandbox> subscribed = sandbox -> {
            sandbox.kubectlWithInput("---\n" + subscription, "create", "-f", "-");
            assertThat(sandbox.kubectl(
                                    "get",
                                    "subscription",
                                    "mine",
                                    "-n",
                                    "operators",
                                    "-o",
                                    "jsonpath={.spec.channel} {.metadata.generation}")
                            .orThrow())
                    .isEqualTo("alpha 1");
        };
        upgradeEqualsFreshInstall(
                kubernetes,
                _ -> {},
                subscribed,
                new Version("olm-0.14.1", "0.14.1"),
                new Version("olm-0.15.0", "0.15.0"),
                new Version("olm-0.18.3", "0.18.3"));
    }

    @Test
    void openShiftUpgradesToWhatAFreshInstallGives() {
        Consumer<Sandbox> prerequisites = sandbox -> sandbox.kubectl(
                        "apply",
                        "-f",
                        PAYLOADS.resolve("openshift-prerequisites.yaml").toString())
                .orThrow();
        upgradeEqualsFreshInstall(
                "1.34",
                prerequisites,
                _ -> {},
                new Version("openshift-4.21.0", "4.21.0"),
                new Version("openshift-4.22.0", "4.22.0"));
    }

    private static void upgradeEqualsFreshInstall(
            String kubernetes, Consumer<Sandbox> before, Consumer<Sandbox> afterEach, Version... versions) {
        try (Sandbox sandbox = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion(kubernetes))) {
            before.accept(sandbox);
            for (Version version : versions) {
                Plan plan = complete(sandbox, version);
                afterEach.accept(sandbox);

                Instant again = Instant.now();
                complete(sandbox, version);
                assertThat(Bed.payloadWrites(sandbox, again))
                        .as("writes of a second apply")
                        .isEmpty();
                if (!version.equals(versions[0])) {
                    assertEqualsFreshInstall(sandbox, plan, kubernetes, before, version);
                }
            }
        }
    }

    private static void assertEqualsFreshInstall(
            Sandbox upgraded, Plan plan, String kubernetes, Consumer<Sandbox> before, Version version) {
        try (Sandbox fresh = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion(kubernetes))) {
            before.accept(fresh);
            complete(fresh, version);
            List<ObjectId> compared = plan.desired().objects().stream()
                    .filter(target -> !target.directives().createOnly())
                    .map(Target::id)
                    .toList();
            // Controllers fill in aggregated roles a moment after the last write.
            await().atMost(Duration.ofSeconds(20)).untilAsserted(() -> {
                List<JsonNode> expected = read(fresh, compared);
                List<JsonNode> actual = read(upgraded, compared);
                assertThat(IntStream.range(0, compared.size())
                                .boxed()
                                .flatMap(i -> FieldDiff.between(expected.get(i), actual.get(i)).stream()
                                        .filter(field ->
                                                !ASSIGNED.matcher(field.path()).matches())
                                        .map(field -> compared.get(i) + " " + field)))
                        .isEmpty();
            });
            assertThat(read(
                            upgraded,
                            plan.removals(Removal.Fate.PRUNE).stream()
                                    .map(Removal::id)
                                    .toList()))
                    .allMatch(JsonNode::isMissingNode);
            assertThat(read(
                            upgraded,
                            plan.removals(Removal.Fate.LEAVE).stream()
                                    .map(Removal::id)
                                    .toList()))
                    .noneMatch(JsonNode::isMissingNode);
        }
    }

    private static List<JsonNode> read(Sandbox sandbox, List<ObjectId> ids) {
        try (Lading lading = Lading.connect(ClusterAddress.of(sandbox.kubeconfig()), _ -> {})) {
            Cluster cluster = lading.cluster(Options.defaults());
            return Concurrently.map(ids, id -> cluster.get(id).orElse(MissingNode.getInstance()));
        }
    }

    private static Plan complete(Sandbox sandbox, Version version) {
        AtomicReference<Plan> plan = new AtomicReference<>();
        Options options = Options.builder()
                .releaseVersion(version.number())
                .waive(Set.of(Check.SKIPPED_MINOR))
                .timeout(Duration.ofMinutes(5))
                .build();
        try (Lading lading = Lading.connect(ClusterAddress.of(sandbox.kubeconfig()), event -> {
            if (event instanceof Event.Started(var started)) {
                plan.set(started);
            }
        })) {
            Outcome outcome = lading.apply(
                    () -> Sources.open(PAYLOADS.resolve(version.folder()).toString(), SourceOptions.defaults()),
                    options);
            assertThat(outcome.result()).as(outcome.message()).isEqualTo(Outcome.Result.COMPLETED);
            assertThat(lading.status(options.name())
                            .orElseThrow()
                            .lastCompleted()
                            .orElseThrow()
                            .version())
                    .isEqualTo(version.number());
            return plan.get();
        }
    }
}
