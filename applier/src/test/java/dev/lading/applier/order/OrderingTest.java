package dev.lading.applier.order;

import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.operator;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.webhook;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.desired.Target;
import dev.lading.applier.options.Options;
import dev.lading.applier.status.Phase;
import dev.lading.payload.Kinds;
import dev.lading.payload.convert.ServedApis;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.Loaded;
import dev.lading.taskgraph.TaskGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OrderingTest {
    @Test
    void insideALevelWhatIsNeededGoesFirst() {
        TaskGraph<Task> graph = order(
                Phase.INSTALLING, Map.of("all.yaml", webhook("hook") + deployment("hook", "") + service("hook") + """
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: access}, roleRef: {kind: ClusterRole, name: access}, subjects: [{kind: ServiceAccount, name: default, namespace: ns}]}
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: access}}
            ---
            {apiVersion: v1, kind: Namespace, metadata: {name: ns}}
            """));

        assertThat(follows(graph, "apply ClusterRole access"))
                .contains("apply ClusterRoleBinding access", "apply Deployment ns/hook");
        assertThat(follows(graph, "apply Namespace ns"))
                .contains(
                        "apply Service ns/hook", "apply Deployment ns/hook", "apply ValidatingWebhookConfiguration ns");
        assertThat(follows(graph, "wait for Deployment ns/hook")).containsExactly("end of level 50");
    }

    @Test
    void aGateWinsOverAnEdgeDerivedFromKinds() {
        TaskGraph<Task> graph = order(
                Phase.UPGRADING,
                Map.of(
                        "0000_50_insights_all.yaml",
                        deployment("web", "") + operator("insights", "1", "") + service("web"),
                        "0000_50_other_all.yaml",
                        configMap("free", "")));

        assertThat(follows(graph, "apply Deployment ns/web"))
                .contains("apply ClusterOperator insights", "apply Service ns/web")
                .doesNotContain("apply ConfigMap ns/free");
        assertThat(graph.dropped()).extracting(edge -> edge.before().label()).containsExactly("apply Service ns/web");
    }

    @Test
    void networkPoliciesKeepFileOrderAndDependsOnWaitsForReadiness() {
        String policy =
                "---\n{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: %s}, spec: {podSelector: {}}}\n";
        TaskGraph<Task> graph = order(
                Phase.UPGRADING,
                Map.of(
                        "all.yaml",
                        policy.formatted("z-allow")
                                + policy.formatted("a-deny")
                                + deployment("web", "lading.dev/depends-on: Deployment/db", "", "")
                                + deployment("db", "")));

        assertThat(follows(graph, "apply NetworkPolicy ns/z-allow")).contains("apply NetworkPolicy ns/a-deny");
        assertThat(follows(graph, "wait for Deployment ns/db")).contains("apply Deployment ns/web");
    }

    @Property(tries = 150, seed = "20270102")
    void anyPayloadHasAnOrderInWhichProvidersAndEarlierLevelsComeFirst(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> manifests = new ArrayList<>(List.of(
                "---\n{apiVersion: v1, kind: Namespace, metadata: {name: ns}}\n",
                widgetCrd(version("v1", true)),
                webhook("d0"),
                service("d0"),
                deployment("d0", "")));
        IntStream.range(1, 12)
                .forEach(i -> manifests.add(List.of(
                                configMap("c" + i, ""),
                                deployment("d" + i, ""),
                                job("j" + i, "", ""),
                                widget("v1", "name: w" + i, ""),
                                operator("o" + i, "1", ""))
                        .get(random.nextInt(5))));
        Collections.shuffle(manifests, random);
        Map<String, String> files = new TreeMap<>();
        manifests.forEach(manifest -> files.merge(
                "0000_%d0_c%d_all.yaml".formatted(1 + random.nextInt(3), random.nextInt(2)), manifest, String::concat));
        List<Target> targets = desired(files).targets();

        TaskGraph<Task> graph = order(Phase.INSTALLING, files);

        for (Target first : targets) {
            Set<Task> after = graph.downstream(new Task.Apply(first.id()));
            boolean selfSufficient = first.id().namespace().isEmpty();
            assertThat(targets)
                    .filteredOn(then -> (first.id().is(Kinds.NAMESPACE)
                                    && !then.id().namespace().isEmpty())
                            || (first.id().is(Kinds.CRD) && then.id().kind().equals("Widget"))
                            || (selfSufficient && then.level() > first.level()))
                    .allMatch(then -> after.contains(new Task.Apply(then.id())), "follows " + first);
        }
    }

    private static List<String> follows(TaskGraph<Task> graph, String label) {
        return graph
                .downstream(graph.tasks().stream()
                        .filter(task -> task.label().equals(label))
                        .findFirst()
                        .orElseThrow())
                .stream()
                .map(Task::label)
                .toList();
    }

    private static TaskGraph<Task> order(Phase phase, Map<String, String> files) {
        Desired desired = desired(files);
        return Ordering.of(
                desired.targets(),
                List.of(),
                new Ordering.Setting(phase, desired.policy(), true, _ -> phase == Phase.INSTALLING));
    }

    private static Desired desired(Map<String, String> files) {
        Map<String, byte[]> content = new TreeMap<>();
        files.forEach((name, text) -> content.put(name, text.replace("$N", "ns").getBytes(UTF_8)));
        Options options = Options.builder().namespace("ns").build();
        return Desired.of(
                new Loaded(PayloadReader.read("test", content, ReadOptions.defaults()), "", false),
                options,
                Surroundings.offline(options, ServedApis.current()));
    }
}
