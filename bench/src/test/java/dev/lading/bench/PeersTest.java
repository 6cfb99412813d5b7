package dev.lading.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

@Tag("tools")
class PeersTest {
    @AutoClose
    private static final Server SERVER = Server.start();

    @TempDir
    Path folder;

    private Release read(Path path) {
        return new Release(
                path,
                PayloadReader.read(path, ReadOptions.defaults()).manifests().stream()
                        .<JsonNode>map(manifest -> manifest.expanded())
                        .toList());
    }

    private Release configMap(String namespace, String value) throws IOException {
        return read(Files.writeString(folder.resolve("map.yaml"), """
                apiVersion: v1
                kind: ConfigMap
                metadata: {namespace: %s, name: map}
                data: {value: "%s"}
                """.formatted(namespace, value)));
    }

    private void install(Contestant contestant, Release release, Shell shell) throws Exception {
        Path kubeconfig = SERVER.sandbox().kubeconfig();
        contestant.perform(new Contestant.Request(Action.APPLY, release, Release.NOTHING, kubeconfig), shell);
    }

    @ParameterizedTest
    @EnumSource
    void kubectlInstallsEveryShapeAndItsCostIsCounted(Shape shape) throws Exception {
        shape.write(40, folder.resolve("payload"));
        Release release = read(folder.resolve("payload"));
        Shell shell = new Shell(folder);
        Instant start = Instant.now();

        install(new Kubectl(), release, shell);

        Writes writes = new Writes(SERVER.requestsSince(start));
        writes.requireAll(release, Release.NOTHING);
        assertThat(release.objects()).hasSize(40);
        assertThat(writes.countTo(release)).isGreaterThanOrEqualTo(40);
        assertThat(shell.usage().peakMegabytes()).isBetween(10.0, 1000.0);
        assertThat(shell.usage().cpuSeconds()).isPositive();
    }

    @Test
    void helmSendsTemplateActionsAsText() throws Exception {
        install(new Helm(), configMap("default", "{{ $labels.job }}"), new Shell(folder));

        assertThat(SERVER.sandbox()
                        .kubectl("get", "configmap", "map", "--output=jsonpath={.data.value}")
                        .orThrow())
                .isEqualTo("{{ $labels.job }}");
    }

    @Test
    void aContestantThatFailsEndsTheBenchmarkAndItsWriteDoesNotCount() throws Exception {
        Release release = configMap("absent", "");
        Instant start = Instant.now();

        assertThatThrownBy(() -> install(new Kubectl(), release, new Shell(folder)))
                .isInstanceOf(BenchFailure.class)
                .hasMessageContaining("\"absent\" not found");
        Writes writes = new Writes(SERVER.requestsSince(start));
        assertThatThrownBy(() -> writes.requireAll(release, Release.NOTHING))
                .hasMessageContaining("ConfigMap absent/map");
    }
}
