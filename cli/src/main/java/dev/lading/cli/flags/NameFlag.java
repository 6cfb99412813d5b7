package dev.lading.cli.flags;

import dev.lading.applier.options.Options;
import dev.lading.cli.exit.CommandException;
import picocli.CommandLine.Option;

/** Which release of a cluster. */
public final class NameFlag {
    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The release, and its ClusterVersion. Default: " + Options.DEFAULT_NAME + ".")
    private String name = Options.DEFAULT_NAME;

    public String name() {
        return options().name();
    }

    public Options options() {
        return CommandException.checkingUsage(() -> Options.builder().name(name).build());
    }
}
