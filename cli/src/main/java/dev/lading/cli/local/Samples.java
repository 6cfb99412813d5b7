package dev.lading.cli.local;

import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sample releases that come with Lading: in the archive, or else in the checkout that tests run in. */
public final class Samples {
    private Samples() {}

    public static Path release(String version) {
        Path folder = Path.of(
                System.getProperty("lading.home", System.getProperty("lading.root", "")), "manifests-samples", version);
        if (!Files.isDirectory(folder)) {
            throw new CommandException(Exit.FAILED, "the sample release " + folder + " is missing");
        }
        return folder;
    }
}
