package dev.lading.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SandboxTest {
    private final Sandbox sandbox = Sandbox.shared();

    @Test
    void runsTheCurrentVersionInAPrivateFolder() throws Exception {
        assertThat(sandbox.client().getKubernetesVersion().getGitVersion()).startsWith("v1.34.");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(sandbox.directory())))
                .isEqualTo("rwx------");
        assertThat(sandbox.processes()).containsOnlyKeys("etcd", "kube-apiserver", "kube-controller-manager");
    }

    @Test
    void theAuditLogHoldsARequestAsSoonAsItIsAnswered() {
        sandbox.kubectl("create", "configmap", "audited", "--dry-run=server").orThrow();
        sandbox.kubectl("create", "configmap", "audited").orThrow();
        sandbox.kubectl("create", "configmap", "audited");

        assertThat(sandbox.audit())
                .filteredOn(entry -> entry.name().equals("audited"))
                .allMatch(entry -> entry.user().equals(Sandbox.ADMIN))
                .extracting(AuditEntry::resource, AuditEntry::namespace, AuditEntry::isWrite, AuditEntry::code)
                .containsExactly(
                        tuple("configmaps", "default", false, 201),
                        tuple("configmaps", "default", true, 201),
                        tuple("configmaps", "default", true, 409));
    }

    @Test
    void aWatchNeedsNoResourceVersion() {
        String watch = "/api/v1/namespaces?watch=true&allowWatchBookmarks=true&timeoutSeconds=1";

        assertThat(sandbox.kubectl("get", "--raw", watch).orThrow()).startsWith("{\"type\":\"ADDED\"");
    }

    @Test
    void aServiceAccountHasOnlyItsOwnRights() {
        Path kubeconfig = sandbox.kubeconfigFor("default", "default");

        var result = CommandResult.run(
                List.of(Programs.find("kubectl").toString(), "--kubeconfig=" + kubeconfig, "get", "secrets"), "");

        assertThat(result.stderr()).contains("Forbidden", "system:serviceaccount:default:default");
    }

    @Test
    @Tag("tools")
    void anOldServerKeepsItsDataOverARestart() {
        try (var old = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion("1.21"))) {
            old.kubectl("create", "configmap", "kept").orThrow();
            old.restartControlPlane();

            assertThat(old.client().getKubernetesVersion().getGitVersion()).startsWith("v1.21.");
            assertThat(old.client().configMaps().withName("kept").get()).isNotNull();
        }
    }
}
