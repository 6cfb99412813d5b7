package dev.lading.bench;

import dev.lading.payload.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Turns the payload names in scenarios into releases: generated ones, or folders among the real payloads. */
final class Releases {
    private final Path real;
    private final Path scratch;
    private final Lading lading;
    private final Map<String, Release> known = new HashMap<>(Map.of("", Release.NOTHING));

    Releases(Path real, Path scratch, Lading lading) {
        this.real = real;
        this.scratch = scratch;
        this.lading = lading;
    }

    Release named(String name) throws IOException, InterruptedException {
        Release release = known.get(name);
        if (release == null) {
            Path path = locate(name);
            Path list = lading.render(path, new Shell(Files.createTempDirectory(scratch, "render")));
            release = new Release(path, Json.items(Json.MAPPER.readTree(list), "/items"));
            if (release.objects().isEmpty()) {
                throw new BenchFailure("lading render found no objects in " + path);
            }
            known.put(name, release);
        }
        return release;
    }

    /** The namespaces that OpenShift's installer makes before its payload is applied. */
    Path openShiftPrerequisites() {
        return real.resolve("openshift-prerequisites.yaml");
    }

    private Path locate(String name) throws IOException {
        String size = name.substring(name.lastIndexOf('-') + 1);
        for (Shape shape : Shape.values()) {
            if (size.matches("\\d+") && shape.payload(Integer.parseInt(size)).equals(name)) {
                shape.write(Integer.parseInt(size), scratch.resolve(name));
                return scratch.resolve(name);
            }
        }
        if (Files.notExists(real.resolve(name))) {
            throw new BenchFailure(real.resolve(name) + " does not exist; name the payloads' folder with --payloads");
        }
        return real.resolve(name);
    }
}
