package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.state.Home;
import dev.lading.registry.SourceOptions;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class NarrowRightsTest extends SceneTest {
    private static final String RIGHTS = """
            {apiVersion: v1, kind: ServiceAccount, metadata: {name: operator, namespace: $N}}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata: {name: $N}
            rules:
            - {apiGroups: [config.openshift.io, coordination.k8s.io], resources: ['*'], verbs: ['*']}
            - {apiGroups: [''], resources: [events], verbs: [create]}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata: {name: operator, namespace: $N}
            rules: [{apiGroups: [''], resources: [configmaps], verbs: [%s]}]
            """;

    @Test
    void watchesNamespaceByNamespaceWhenItMayNotWatchTheCluster() {
        Replica replica = runWith("'*'", Duration.ofHours(1));

        for (int round = 0; round < 2; round++) {
            bed.api.delete(bed.path("v1", "configmaps", "settings"));
            scene.holds("settings", "1.0.0");
        }
        assertThat(replica.reasons()).doesNotContain("WatchFailed");
    }

    @Test
    void saysOnceThatItMayNotWatchAndReadsInstead() {
        Replica replica = runWith("get, create, patch", Replica.QUICK.poll());
        scene.until("it says so", () -> replica.reasons().contains("WatchFailed"));

        bed.api.delete(bed.path("v1", "configmaps", "settings"));

        scene.holds("settings", "1.0.0");
        assertThat(replica.reasons()).containsOnlyOnce("WatchFailed");
    }

    private Replica runWith(String verbs, Duration poll) {
        Path payload = scene.release("1.0.0", "");
        try (var _ = scene.run(payload)) {
            scene.reaches("1.0.0");
        }
        bed.sandbox
                .kubectlWithInput(bed.text("---\n" + RIGHTS.formatted(verbs)), "apply", "-f", "-")
                .orThrow();
        bind("clusterrolebinding $N --clusterrole=$N");
        bind("rolebinding $N -n $N --role=operator");
        bind("rolebinding $N -n " + Home.NAMESPACE + " --clusterrole=cluster-admin");
        Settings.Pace pace = new Settings.Pace(poll, poll, poll, poll);
        Replica replica = new Replica(
                bed.sandbox.kubeconfigFor(bed.name, "operator"),
                new Settings(bed.options().build(), SourceOptions.defaults(), payload.toString(), null, pace));
        scene.replicas.add(replica);
        return replica;
    }

    private void bind(String binding) {
        bed.sandbox
                .kubectl(bed.text("create " + binding + " --serviceaccount=$N:operator")
                        .split(" "))
                .orThrow();
    }
}
