package dev.lading.bench;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options that every benchmark and the fault harness have. */
public final class CommonOptions {
    @Option(
            names = "--lading",
            defaultValue = "${sys:lading.root}/target/lading/bin/lading",
            description = "The launcher.")
    private Path launcher = Path.of("");

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public Path launcher() {
        return launcher.toAbsolutePath();
    }
}
