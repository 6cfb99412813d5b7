package dev.lading.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.read.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Payloads and layers in a test's folder. Files are given as name, content, name, content. */
record Fixtures(Path folder) {
    static String configMap(String name) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: '" + name + "'}}";
    }

    static List<String> names(Loaded loaded) {
        return loaded.payload().manifests().stream()
                .map(manifest -> manifest.id().name())
                .toList();
    }

    static String digest(String image) {
        return image.substring(image.indexOf('@') + 1);
    }

    /** Knows nothing of the user's own logins, proxies or cache. */
    SourceOptions options() {
        return SourceOptions.defaults().withEnvironment(Map.of("HOME", folder.toString()));
    }

    SourceOptions caching() {
        return options().withRead(ReadOptions.defaults().withCache(folder.resolve("cache")));
    }

    Path directory(String... files) throws IOException {
        Path root = Files.createTempDirectory(folder, "payload");
        for (int i = 0; i < files.length; i += 2) {
            Files.createDirectories(root.resolve(files[i]).getParent());
            Files.writeString(root.resolve(files[i]), files[i + 1]);
        }
        return root;
    }

    String tar(String... files) throws IOException {
        Path file = Files.createTempFile(folder, "layer", ".tar");
        try (var tar = new TarArchiveOutputStream(Files.newOutputStream(file))) {
            for (int i = 0; i < files.length; i += 2) {
                byte[] content = files[i + 1].getBytes(UTF_8);
                var entry = new TarArchiveEntry(files[i]);
                entry.setSize(content.length);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return file.toString();
    }

    /** Pushes one ConfigMap, and returns the digest reference. */
    String push(String reference, String name) throws IOException {
        return Releases.push(directory("a.yaml", configMap(name)), reference, options())
                .image();
    }
}
