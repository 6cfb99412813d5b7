package dev.lading.cli.local;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.options.Options;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.status.Progress;
import dev.lading.cli.cluster.Applying;
import dev.lading.cli.display.Standing;
import dev.lading.cli.display.StatusLines;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Window;
import dev.lading.cli.ui.UiServer;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxException;
import dev.lading.sandbox.SandboxOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        header = "See an install, an upgrade, a broken release and its fix, on a local control plane.",
        description = "It touches no cluster of yours, and leaves nothing running.")
public final class DemoCommand implements Runnable {
    /** Time to read the cause before the demo moves on. */
    private static final long LINGER_MILLIS = 2500;

    private final Terminal terminal;

    @Option(names = "--ui", description = "Follow it in a browser too, and keep the sandbox until Ctrl-C.")
    private boolean ui;

    @Mixin
    private SandboxFlags sandbox;

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        SandboxOptions options = sandbox.options().withAudit(false);
        chapter(
                "Starting a sandbox",
                "A real etcd, API server and controller manager for Kubernetes " + options.kubernetesVersion()
                        + ", on loopback. Pods are only played.");
        // An interrupt ends the story at its next step, and the process waits for the sandbox to be removed.
        try (var _ = terminal.interrupts().on(() -> {});
                Sandbox running = Sandbox.start(options)) {
            ClusterAddress cluster = new ClusterAddress(running.kubeconfig(), null, terminal.environment());
            if (ui) {
                tellWithPage(cluster);
            } else {
                tell(cluster);
            }
        } catch (SandboxException | ApiException e) {
            throw terminal.interrupts().raised() ? ended("interrupted") : e;
        }
        chapter("The sandbox is gone", "To try things yourself, run `lading sandbox up`.");
    }

    private void tellWithPage(ClusterAddress cluster) {
        try (UiServer page = UiServer.start(cluster, Options.defaults())) {
            terminal.print("The page, by a link that works once: " + page.url());
            page.openInBrowser(terminal);
            tell(cluster);
            chapter(
                    "The page stays up until Ctrl-C",
                    "Meanwhile, try other commands with --kubeconfig " + cluster.kubeconfig());
            terminal.interrupts().await();
        }
    }

    private void tell(ClusterAddress cluster) {
        chapter(
                "1. Install",
                "Run levels go in turn. One CRD is written as v1beta1, and is converted if the server needs that.");
        complete(cluster, "1.0.0");

        chapter(
                "2. Upgrade",
                "This release drops a component. What is stateless is pruned, and its volume claim stays.");
        complete(cluster, "1.1.0");

        chapter(
                "3. A broken release",
                "The router's image cannot be pulled, so later levels are never touched. "
                        + "Lading would wait until its timeout; the demo stops it once the cause shows.");
        Outcome broken = apply(cluster, "1.2.0", DemoCommand::showsPullFailure);
        if (!showsPullFailure(broken.progress())) {
            throw ended(broken.message());
        }

        chapter("4. The fix", "A corrected release takes over from the stuck one.");
        complete(cluster, "1.2.1");

        chapter(
                "5. The ClusterVersion",
                "The cluster keeps the record, for `lading status`, `lading history` and kubectl.");
        try (Lading lading = Lading.connect(cluster, _ -> {})) {
            Standing standing = Standing.read(lading, Options.DEFAULT_NAME).orElseThrow();
            terminal.print(StatusLines.of(standing, Instant.now(), new Window(terminal.columns(), Integer.MAX_VALUE)));
            terminal.print(StatusLines.history(standing.version().history(), Instant.now()));
        }
    }

    private void complete(ClusterAddress cluster, String version) {
        Outcome outcome = apply(cluster, version, _ -> false);
        if (!outcome.succeeded()) {
            throw ended(outcome.message());
        }
    }

    private Outcome apply(ClusterAddress cluster, String version, Predicate<Progress> seenEnough) {

        terminal.print(Line.of(Style.CYAN, "$ lading apply manifests-samples/" + version));
        String folder = Samples.release(version).toString();
        Options options = Options.builder().timeout(Duration.ofMinutes(3)).build();
        Applying applying = new Applying(terminal, cluster, false);
        // Ctrl-C reaches the sandbox's programs too, so there is no cluster left to record anything in.
        try (var _ = terminal.interrupts().on(() -> applying.abandon(ended("interrupted")))) {
            return applying.run(
                    new SourceFlags.Opened(() -> Sources.open(folder, SourceOptions.defaults()), options), event -> {
                        if (event instanceof Event.Progressed(var progress) && seenEnough.test(progress)) {
                            CompletableFuture.delayedExecutor(LINGER_MILLIS, TimeUnit.MILLISECONDS)
                                    .execute(applying::stop);
                        }
                    });
        }
    }

    private static boolean showsPullFailure(Progress progress) {
        return progress.blockers().stream().anyMatch(blocker -> blocker.cause().contains("pull"));
    }

    private static CommandException ended(String why) {
        return new CommandException(Exit.FAILED, why + ". The sandbox is gone");
    }

    private void chapter(String title, String text) {
        terminal.print(List.of(Line.EMPTY, Line.of(Style.BOLD, title)));
        terminal.print(Line.EMPTY.flow(Style.DIM, text, terminal.columns()));
    }
}
