package dev.lading.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.lading.sandbox.install.MakersReleases;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    private static final String KUBERNETES = "site/dl.k8s.io/release/v1.34.3/bin/linux/amd64/";
    private static final String ETCD = "site/github.com/etcd-io/etcd/releases/download/v3.5.24/";

    @TempDir
    Path home;

    private HttpServer site;

    @BeforeEach
    void serveTheMakersFiles() throws IOException {
        site = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Files.createDirectories(home.resolve("site")),
                SimpleFileServer.OutputLevel.NONE);
        site.start();
    }

    @AfterEach
    void stopServing() {
        site.stop(0);
    }

    @Test
    void takesTheFirstFolderWhoseVersionFits() throws IOException {
        controlPlaneIn("assets", "v1.34.1");
        controlPlaneIn("path", "v1.3.0");

        assertThat(programs().controlPlaneFolder("1.34")).isEqualTo(home.resolve("assets"));
        assertThat(programs().controlPlaneFolder("1.3")).isEqualTo(home.resolve("path"));
    }

    @Test
    void passesOverAKubectlThatIsTooOld() throws IOException {
        script("assets/kubectl", "echo '\"gitVersion\": \"v1.20.0\"'");
        script("path/kubectl", "echo '\"gitVersion\": \"v1.35.0\"'");

        assertThat(programs().tool("kubectl")).isEqualTo(home.resolve("path/kubectl"));
    }

    @Test
    void severalProcessesInstallFromCondaForgeOnce() throws IOException {
        script("path/mamba", """
                PATH=/bin:/usr/bin
                echo "$@" >> '%s'
                mkdir -p "$5/bin" && sleep 1 && touch "$5/bin/crane"
                """.formatted(home.resolve("calls")));
        var command = Jvm.running(OtherProcess.class, home.toString());

        var others = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> CommandResult.run(command, ""), Thread::startVirtualThread))
                .limit(2)
                .toList();
        Path crane = programs().tool("crane");

        assertThat(crane).exists();
        assertThat(others)
                .allSatisfy(other -> assertThat(other.join().orThrow().strip()).isEqualTo(crane.toString()));
        assertThat(Files.readAllLines(home.resolve("calls")))
                .singleElement()
                .asString()
                .endsWith("--override-channels --channel conda-forge crane");
    }

    @Test
    void fallsBackToTheMakersWhenCondaFails() throws IOException {
        script("path/conda", "exit 1");
        publishControlPlane();

        Path bin = programs().controlPlaneFolder("1.34");

        assertThat(bin.resolve("etcd")).isExecutable().hasContent("etcd itself");
        assertThat(bin.resolve("kube-apiserver")).isExecutable().hasContent("kube-apiserver");
    }

    @Test
    void keepsNothingOfATamperedDownload() throws IOException {
        publishControlPlane();
        write(KUBERNETES + "kube-controller-manager", "something else".getBytes(UTF_8));

        assertThatThrownBy(() -> programs().controlPlaneFolder("1.34"))
                .isInstanceOf(SandboxException.class)
                .hasMessageContainingAll("kube-controller-manager", "its makers publish", "on PATH");
        assertThat(home.resolve("cache/lading/programs/kubernetes-1.34")).doesNotExist();
    }

    @Test
    void refusesADownloadWithoutAChecksum() throws IOException {
        publishControlPlane();
        write(ETCD + "SHA256SUMS", new byte[0]);

        assertThatThrownBy(() -> programs().controlPlaneFolder("1.34")).hasMessageContaining("no checksum");
    }

    static final class OtherProcess {
        private OtherProcess() {}

        static void main(String[] arguments) {
            var programs = new Programs(environment(Path.of(arguments[0])), (_, _) -> {
                throw new IOException("conda should have done");
            });
            System.out.println(programs.tool("crane"));
        }
    }

    private static Map<String, String> environment(Path home) {
        return Map.of(
                "KUBEBUILDER_ASSETS", home + "/assets", "PATH", home + "/path", "XDG_CACHE_HOME", home + "/cache");
    }

    private Programs programs() {
        String local = "http://127.0.0.1:" + site.getAddress().getPort() + "/";
        return new Programs(
                environment(home), new MakersReleases("linux", "amd64", url -> local + url.replace("https://", "")));
    }

    private void publishControlPlane() throws IOException {
        for (String name : List.of("kube-apiserver", "kube-controller-manager")) {
            write(KUBERNETES + name, name.getBytes(UTF_8));
            write(KUBERNETES + name + ".sha256", DigestUtils.sha256Hex(name).getBytes(UTF_8));
        }
        var archive = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(archive))) {
            for (String name : List.of("etcdctl", "etcd")) {
                byte[] content = (name + " itself").getBytes(UTF_8);
                var entry = new TarArchiveEntry("etcd-v3.5.24-linux-amd64/" + name);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        String file = "etcd-v3.5.24-linux-amd64.tar.gz";
        write(ETCD + file, archive.toByteArray());
        String sums = "0".repeat(64) + "  other.zip\n" + DigestUtils.sha256Hex(archive.toByteArray()) + "  " + file;
        write(ETCD + "SHA256SUMS", sums.getBytes(UTF_8));
    }

    private void controlPlaneIn(String folder, String version) throws IOException {
        for (String name : List.of("etcd", "kube-apiserver", "kube-controller-manager")) {
            script(folder + "/" + name, "echo Kubernetes " + version);
        }
    }

    private void script(String path, String body) throws IOException {
        assertThat(write(path, ("#!/bin/sh\n" + body).getBytes(UTF_8)).toFile().setExecutable(true))
                .isTrue();
    }

    private Path write(String path, byte[] content) throws IOException {
        Files.createDirectories(home.resolve(path).getParent());
        return Files.write(home.resolve(path), content);
    }
}
