package dev.lading.sandbox.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * Downloads from each program's makers, and keeps only what matches their published checksum.
 *
 * @param mirror turns a maker's URL into the one to fetch
 */
public record MakersReleases(String os, String arch, UnaryOperator<String> mirror) implements Source {
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final int LONGEST_CHECKSUM_LIST = 1 << 20;

    public static MakersReleases forThisMachine() {
        String arch = System.getProperty("os.arch");
        return new MakersReleases(
                System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux",
                arch.replace("aarch64", "arm64").replace("x86_64", "amd64"),
                UnaryOperator.identity());
    }

    @Override
    public void install(Program program, Path prefix) throws IOException {
        if (!os.equals("linux") && program.executables().contains("kube-apiserver")) {
            throw new IOException("Kubernetes publishes its servers for Linux only.");
        }
        Path bin = Files.createDirectories(prefix.resolve("bin"));
        for (String executable : program.executables()) {
            Release release = Release.of(executable, program.version(), os, arch);
            Path download = prefix.resolve("download");
            try {
                fetch(release, download);
            } catch (IOException e) {
                throw new IOException("Downloading " + mirror.apply(release.url()) + " failed: " + e, e);
            }
            Path target = bin.resolve(executable);
            if (release.fileName().endsWith(".tar.gz")) {
                extract(download, executable, target);
                Files.delete(download);
            } else {
                Files.move(download, target);
            }
            Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private void fetch(Release release, Path download) throws IOException {
        String expected = publishedChecksum(release);
        try (InputStream in = open(release.url())) {
            Files.copy(in, download);
        }
        String actual = new DigestUtils("SHA-256").digestAsHex(download);
        if (!actual.equalsIgnoreCase(expected)) {
            throw new IOException("its SHA-256 is " + actual + ", but its makers publish " + expected);
        }
    }

    /** The list is either a bare checksum or the output of sha256sum. */
    private String publishedChecksum(Release release) throws IOException {
        try (InputStream in = open(release.checksumsUrl())) {
            return new String(in.readNBytes(LONGEST_CHECKSUM_LIST), UTF_8)
                    .lines()
                    .map(line -> line.strip().split("\\s+\\*?", 2))
                    .filter(fields -> fields[0].matches("\\p{XDigit}{64}"))
                    .filter(fields -> fields.length == 1 || fields[1].equals(release.fileName()))
                    .map(fields -> fields[0])
                    .findFirst()
                    .orElseThrow(() -> new IOException("its makers publish no checksum for it"));
        }
    }

    private InputStream open(String url) throws IOException {
        // Unlike HttpClient, this also times out a body that stalls.
        URLConnection connection = URI.create(mirror.apply(url)).toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        return connection.getInputStream();
    }

    private static void extract(Path archive, String executable, Path target) throws IOException {
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isFile() && ("/" + entry.getName()).endsWith("/" + executable)) {
                    Files.copy(tar, target);
                    return;
                }
            }
        }
        throw new IOException("The release archive holds no " + executable + ".");
    }
}
