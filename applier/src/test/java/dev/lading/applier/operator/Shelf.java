package dev.lading.applier.operator;

import dev.lading.registry.Releases;
import dev.lading.registry.SourceOptions;
import dev.lading.sandbox.registry.LocalRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A publisher: a registry, a signing key, and a channel's graph in a file. */
final class Shelf implements AutoCloseable {
    final LocalRegistry registry = LocalRegistry.start();
    final Path key = registry.newKey("release");

    /** Pushes a release and returns its image, by digest. */
    String push(Scene scene, String version, String more, String... previous) {
        return Releases.push(scene.release(version, more, previous), tag(scene, version), SourceOptions.defaults())
                .image();
    }

    String publish(Scene scene, String version, String more, String... previous) {
        String image = push(scene, version, more, previous);
        registry.sign(image, key);
        return image;
    }

    String tag(Scene scene, String tag) {
        return registry.ref(scene.bed.name + ":" + tag);
    }

    static String graph(Scene scene, String... images) {
        return Scene.file(scene.folder.resolve("graph.json"), Releases.graph(List.of(images), SourceOptions.defaults()))
                .toString();
    }

    @Override
    public void close() throws IOException {
        registry.close();
    }
}
