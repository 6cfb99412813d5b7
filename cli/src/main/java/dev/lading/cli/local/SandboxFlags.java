package dev.lading.cli.local;

import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.sandbox.SandboxException;
import dev.lading.sandbox.SandboxOptions;
import picocli.CommandLine.Option;

/** What a sandbox runs. */
final class SandboxFlags {
    @Option(
            names = "--kube-version",
            paramLabel = "VERSION",
            description = "Default: " + SandboxOptions.DEFAULT_KUBERNETES_VERSION + ".")
    private String version = SandboxOptions.DEFAULT_KUBERNETES_VERSION;

    SandboxOptions options() {
        try {
            return SandboxOptions.defaults().withKubernetesVersion(version);
        } catch (SandboxException e) {
            throw new CommandException(Exit.USAGE, String.valueOf(e.getMessage()));
        }
    }
}
