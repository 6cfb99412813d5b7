package dev.lading.cli;

import dev.lading.applier.connect.Connection;
import dev.lading.cli.cluster.ApplyCommand;
import dev.lading.cli.cluster.HistoryCommand;
import dev.lading.cli.cluster.PlanCommand;
import dev.lading.cli.cluster.PruneCommand;
import dev.lading.cli.cluster.StatusCommand;
import dev.lading.cli.cluster.UninstallCommand;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.exit.Failure;
import dev.lading.cli.local.DemoCommand;
import dev.lading.cli.local.SandboxCommand;
import dev.lading.cli.offline.GraphCommand;
import dev.lading.cli.offline.RenderCommand;
import dev.lading.cli.offline.ValidateCommand;
import dev.lading.cli.operator.ApproveCommand;
import dev.lading.cli.operator.PauseCommand;
import dev.lading.cli.operator.ResumeCommand;
import dev.lading.cli.operator.RunCommand;
import dev.lading.cli.operator.UpgradeCommand;
import dev.lading.cli.publish.ChannelCommand;
import dev.lading.cli.publish.PushCommand;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.ui.UiCommand;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;

/** The entry point, and the list of commands. */
public final class Main {
    /** In the order of {@code --help}. Each has a {@code @Command} with a name and a one-line header. */
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            SandboxCommand.class,
            ValidateCommand.class,
            RenderCommand.class,
            GraphCommand.class,
            PlanCommand.class,
            ApplyCommand.class,
            StatusCommand.class,
            HistoryCommand.class,
            PruneCommand.class,
            UninstallCommand.class,
            PushCommand.class,
            ChannelCommand.class,
            UiCommand.class,
            RunCommand.class,
            UpgradeCommand.class,
            ApproveCommand.class,
            PauseCommand.class,
            ResumeCommand.class,
            // Add a command above this line.
            CompletionCommand.class,
            WarmUpCommand.class);

    /** These connect at once, so TLS is set up while their flags are read. */
    private static final Set<String> DIALLING = Set.of("plan", "apply", "status", "history", "upgrade");

    /** How long an interrupted command gets to record its state and release the Lease. */
    private static final long WIND_UP_SECONDS = 20;

    private Main() {}

    public static void main(String[] args) {
        CompletableFuture<Void> prepared = args.length > 0 && DIALLING.contains(args[0])
                ? CompletableFuture.runAsync(
                        Connection::prepare, Thread.ofPlatform().daemon()::start)
                : CompletableFuture.completedFuture(null);
        Terminal terminal = Terminal.system();
        CompletableFuture<Integer> exit = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!exit.isDone() && terminal.interrupts().raise()) {
                Runtime.getRuntime()
                        .halt(exit.completeOnTimeout(Exit.FAILED, WIND_UP_SECONDS, TimeUnit.SECONDS)
                                .join());
            }
        }));
        exit.complete(run(terminal, args));
        // Cut short, it would leave a file in the temporary folder.
        prepared.join();
        System.exit(exit.join());
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(Terminal terminal, String... args) {
        int exit;
        try {
            exit = new Commands(COMMANDS, terminal).execute(args);
        } catch (RuntimeException | VirtualMachineError e) {
            exit = Failure.report(e, terminal);
        }
        // A reader that has seen enough, such as `head`, is no failure. A full disk is.
        Optional<String> lost =
                terminal.outputFailure().map(IOException::getMessage).filter(reason -> !reason.equals("Broken pipe"));
        lost.ifPresent(reason -> terminal.warn("lading: cannot write the output: " + reason));
        return lost.isPresent() && exit == Exit.DONE ? Exit.FAILED : exit;
    }

    static CommandLine everyCommand(Terminal terminal) {
        return new Commands(COMMANDS, terminal).build(_ -> true);
    }
}
