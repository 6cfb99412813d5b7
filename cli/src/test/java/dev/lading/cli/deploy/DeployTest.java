package dev.lading.cli.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Action;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Json;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeployTest {
    static final Path DEPLOY = Path.of(System.getProperty("lading.root"), "deploy");

    @Test
    void kubectlInstallsItUnderRestrictedAdmissionAndLadingAdoptsTheSameObjects() {
        try (Sandbox sandbox = Sandbox.start(SandboxOptions.defaults());
                Lading lading = Lading.connect(ClusterAddress.of(sandbox.kubeconfig()), _ -> {})) {
            CommandResult applied = sandbox.kubectl("apply", "-k", DEPLOY.toString());
            assertThat(applied.stderr()).as("warnings").isEmpty();
            sandbox.kubectl("-n", "lading-system", "rollout", "status", "deployment/lading", "--timeout=60s")
                    .orThrow();
            assertThat(sandbox.kubectl("-n", "lading-system", "run", "lax", "--image=example.com/lax")
                            .stderr())
                    .contains("violates PodSecurity \"restricted");

            Outcome outcome = lading.apply(
                    () -> Sources.open(DEPLOY.toString(), SourceOptions.defaults()),
                    Options.builder()
                            .name("lading")
                            .timeout(Duration.ofSeconds(60))
                            .build());

            assertThat(outcome.result()).as(outcome.message()).isEqualTo(Outcome.Result.COMPLETED);
            assertThat(outcome.actions()).isEqualTo(Map.of(Action.ADOPT, (int)
                    applied.orThrow().lines().count()));
        }
    }

    @Test
    void theMonitoringOptionIsAPayloadOfItsOwn() {
        assertThat(PayloadReader.read(DEPLOY.resolve("monitoring"), ReadOptions.defaults())
                        .manifests())
                .extracting(manifest -> Json.text(manifest.tree(), "/kind"))
                .containsExactlyInAnyOrder("ServiceMonitor", "PrometheusRule");
    }
}
