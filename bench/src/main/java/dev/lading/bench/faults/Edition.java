package dev.lading.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One payload in a series. Number 0 is an install. Each later one changes a Secret, rolls two Deployments, runs a Job
 * that vanishes at once, migrates a CRD, recreates a binding, prunes two objects and leaves one behind.
 *
 * @param draft whether it is the release candidate, whose ConfigMaps differ
 */
record Edition(int number, boolean draft) {
    static final int COUNT = 5;
    static final String ANNOTATION = "example.com/edition";

    /** Planted in every Secret. Its length is a multiple of three, so its base64 is a prefix of each value's. */
    static final String MARKER = "planted-marker-5f2c9e";

    private static final Pattern LEVEL = Pattern.compile("l(\\d\\d)-.*");
    static final int FIRST_LEVEL = 10;

    String version() {
        return "1." + number + ".0" + (draft ? "-rc.1" : "");
    }

    Edition asDraft() {
        return new Edition(number, true);
    }

    /** The API version that widgets are stored in. The next edition drops it. */
    String storage() {
        return "v" + (number + 1);
    }

    /** The run level of a payload's object, which its name tells. */
    static int level(String name) {
        Matcher named = LEVEL.matcher(name);
        return named.matches() ? Integer.parseInt(named.group(1)) : FIRST_LEVEL;
    }

    Path write(Path parent, String release) {
        try {
            Path folder = Files.createDirectories(parent.resolve(version()));
            Files.writeString(
                    folder.resolve("release-metadata"),
                    "{\"kind\": \"cincinnati-metadata-v0\", \"version\": \"" + version() + "\"}");
            for (String file : List.of("0000_10_apis", "0000_20_store", "0000_30_schema", "0000_40_web")) {
                Files.writeString(folder.resolve(file + "_all.yaml"), fill(template(file), release));
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String fill(String template, String release) {
        return template.replace("$STAMP", "annotations: {" + ANNOTATION + ": '$NUMBER'}")
                .replace("$RELEASE", release)
                .replace("$NUMBER", String.valueOf(number))
                .replace("$VERSION", version())
                .replace("$STORAGE", storage())
                .replace("$NEXT", new Edition(number + 1, false).storage())
                .replace("$MARKER", MARKER);
    }

    private static String template(String file) throws IOException {
        try (InputStream in = requireNonNull(Edition.class.getResourceAsStream(file + ".yaml"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
