package dev.lading.cli.local;

import dev.lading.cli.flags.RegistryFlags;
import dev.lading.cli.terminal.Terminal;
import dev.lading.sandbox.DetachedSandbox;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sandbox",
        header = "Start or stop a local control plane to try things on.",
        description = "A real etcd, API server and controller manager on loopback. No container runs.",
        subcommands = {SandboxCommand.Up.class, SandboxCommand.Down.class})
public final class SandboxCommand {
    static final class FolderFlag {
        @Option(
                names = "--dir",
                paramLabel = "DIR",
                description = "Its folder, which tells it from other sandboxes. Default: sandbox in the cache folder.")
        private @Nullable Path given;

        Path folder(Terminal terminal) {
            return given != null
                    ? given
                    : RegistryFlags.cacheFolder(terminal.environment()).resolve("sandbox");
        }
    }

    @Command(name = "up", header = "Start it, and print the path of its kubeconfig.")
    static final class Up implements Runnable {
        private final Terminal terminal;

        @Mixin
        private FolderFlag folder;

        @Mixin
        private SandboxFlags sandbox;

        Up(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public void run() {
            Path kubeconfig = DetachedSandbox.up(sandbox.options().withDirectory(folder.folder(terminal)));
            terminal.warn("The sandbox is up until `lading sandbox down`. Set KUBECONFIG, or pass --kubeconfig, to:");
            terminal.print(kubeconfig.toString());
        }
    }

    @Command(name = "down", header = "Stop it, and delete its cluster, keys and logs.")
    static final class Down implements Runnable {
        private final Terminal terminal;

        @Mixin
        private FolderFlag folder;

        Down(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public void run() {
            Path directory = folder.folder(terminal);
            terminal.print(
                    DetachedSandbox.down(directory) ? "The sandbox is down." : "No sandbox is up in " + directory);
        }
    }
}
