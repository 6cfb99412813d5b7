package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.plan.Problem;
import dev.lading.registry.Loaded;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a recreation or a migration needs is asked for before the first write. */
class PermissionsTest {
    private static final String BINDING = """
        ---
        {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b},
         roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %s}}
        """;

    @AutoClose
    final Bed bed = new Bed();

    @Test
    void aRecreationNeedsDeleteEvenWhereOnlyTheDryRunShowsIt() {
        bed.complete(bed.payload("1.0.0", "all.yaml", BINDING.formatted("view") + job("j", "", "step: one")));

        assertThat(refusalsWith(
                        "get, list, create, update, patch, bind",
                        bed.payload("1.0.1", "all.yaml", BINDING.formatted("edit") + job("j", "", "step: two"))))
                .containsExactly(
                        bed.text("you may not delete jobs.batch in namespace $N"),
                        bed.text("you may not delete rolebindings.rbac.authorization.k8s.io in namespace $N"));
    }

    @Test
    void aMigrationNeedsTheInstancesAndTheCrdsStatus() {
        bed.complete(bed.payload("1.0.0", "all.yaml", widgetCrd(version("v0", true), version("v1", false))));

        assertThat(refusalsWith("get, list", bed.payload("1.0.1", "all.yaml", widgetCrd(version("v1", true)))))
                .contains(
                        "you may not patch, update customresourcedefinitions.apiextensions.k8s.io",
                        "you may not update customresourcedefinitions/status.apiextensions.k8s.io",
                        bed.text("you may not patch widgets.$N.example.com"));
    }

    @Test
    void aRoleThatNamesItsObjectsIsEnoughForThoseAlone() {
        bed.complete(bed.payload("1.0.0", "all.yaml", configMap("ours", "a: '1'") + BINDING.formatted("view")));
        bed.kubectl("", "create", "role", "named", "--verb=patch", "--resource=configmaps", "--resource-name=ours");
        bed.kubectl("", "create", "rolebinding", "named", "--role=named", "--serviceaccount=$N:limited");
        String labelled = BINDING.formatted("view").replace("{name: b}", "{name: b, labels: {a: b}}");

        assertThat(refusalsWith("get, list", bed.payload("1.0.1", "all.yaml", configMap("ours", "a: '2'") + labelled)))
                .contains(bed.text("you may not patch rolebindings.rbac.authorization.k8s.io in namespace $N"))
                .doesNotContain(bed.text("you may not patch configmaps in namespace $N"));
    }

    private List<String> refusalsWith(String verbs, Loaded payload) {
        bed.kubectl("", "create", "serviceaccount", "limited");
        bed.kubectl(
                "---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $N}, rules: [{apiGroups: ['*'], resources: ['*'], verbs: [%s]}]}"
                        .formatted(verbs),
                "create",
                "-f",
                "-");
        bed.kubectl("", "create", "clusterrolebinding", "$N", "--clusterrole=$N", "--serviceaccount=$N:limited");
        try (Lading limited =
                Lading.connect(ClusterAddress.of(bed.sandbox.kubeconfigFor(bed.name, "limited")), _ -> {})) {
            return limited.plan(() -> payload, bed.options().build()).refusals().stream()
                    .map(Problem::message)
                    .toList();
        }
    }
}
