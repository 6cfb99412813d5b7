package dev.lading.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** The entry point. */
@Command(
        name = "lading",
        description = "Takes a Kubernetes cluster to a versioned release, and keeps it there.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class)
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    private static CommandLine commandLine() {
        return new CommandLine(new Main()).addSubcommand("completion", new AutoComplete.GenerateCompletion());
    }

    /** The launcher records this command to build the JVM's start-up cache, so it must exit with 0, offline. */
    @Command(name = "warm-up", hidden = true, description = "Builds the start-up cache.")
    void warmUp() {
        commandLine().usage(System.out);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"lading " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
