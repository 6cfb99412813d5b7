package dev.lading.cli.cluster;

import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.ClusterFlags;
import dev.lading.cli.flags.NameFlag;
import picocli.CommandLine.Mixin;

/** A release that a cluster holds. */
final class InstalledFlags {
    @Mixin
    ClusterFlags cluster;

    @Mixin
    NameFlag name;

    CommandException absent() {
        return new CommandException(Exit.FAILED, "the cluster has no release named " + name.name());
    }
}
