package dev.lading.payload.read;

import dev.lading.payload.decode.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOFunction;

/**
 * A payload's files by name.
 *
 * @param onDisk whether it can be kept without keeping their content in memory
 */
record Source(IOFunction<String, byte[]> files, boolean onDisk) {
    static Source of(Path directory) {
        return new Source(name -> Files.readAllBytes(directory.resolve(name)), true);
    }

    /** @throws PayloadException when the files are past a limit */
    static Source of(Map<String, byte[]> files) {
        Tally tally = new Tally();
        files.forEach((name, content) -> tally.file(name, content.length));
        return new Source(name -> Objects.requireNonNull(files.get(name)), false);
    }

    Source within(String folder) {
        return new Source(name -> files.apply(folder + name), onDisk);
    }

    Source rendered(Templates templates) {
        return new Source(
                name -> PayloadFiles.isTemplate(name) ? templates.render(name, files.apply(name)) : files.apply(name),
                onDisk);
    }

    List<Section> sections(String name) throws IOException {
        return Section.of(name, files.apply(name));
    }
}
