package dev.lading.cli.exit;

import dev.lading.applier.PreflightException;
import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.WriterLease;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.Finding;
import dev.lading.payload.PayloadException;
import dev.lading.registry.RetrievalException;
import dev.lading.registry.VerificationException;
import dev.lading.registry.graph.GraphException;
import dev.lading.sandbox.SandboxException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What to tell the user about an exception: a sentence, the findings behind it, and the exit code. */
public record Failure(int exit, String message, List<String> details) {
    /** Set to see an exception's stack trace, whose messages are not redacted. */
    private static final String DEBUG = "LADING_DEBUG";

    private Failure(int exit, @Nullable String message) {
        this(exit, String.valueOf(message), List.of());
    }

    public static Failure of(Throwable thrown) {
        return switch (thrown) {
            case CommandException e -> new Failure(e.exit(), e.getMessage());
            case PayloadException e -> unusable(e.findings());
            case PreflightException e -> refused(e.plan().refusals());
            case RefusedException e -> new Failure(Exit.REFUSED, e.getMessage());
            case VerificationException e -> new Failure(Exit.REFUSED, e.getMessage());
            case InvalidPathException e -> new Failure(Exit.USAGE, e.getMessage());
            case ApiException _,
                    ConnectionException _,
                    RetrievalException _,
                    GraphException _,
                    SandboxException _,
                    WriterLease.LostException _,
                    CancellationException _ -> new Failure(Exit.FAILED, thrown.getMessage());
            case UncheckedIOException e -> new Failure(Exit.FAILED, String.valueOf(e.getCause()));
            case OutOfMemoryError _ ->
                new Failure(Exit.FAILED, "out of memory; allow more with, say, LADING_JAVA_OPTS=-Xmx2g");
            // An unforeseen message may quote a Secret.
            default ->
                new Failure(
                        Exit.FAILED,
                        "a fault in Lading (" + thrown.getClass().getName() + "); " + DEBUG + "=1 shows where");
        };
    }

    /** Says it on standard error, and returns the exit code. */
    public static int report(Throwable thrown, Terminal terminal) {
        Failure failure = of(thrown);
        failure.details().forEach(terminal::warn);
        terminal.warn("lading: " + failure.message());
        if (!terminal.environment().getOrDefault(DEBUG, "").isEmpty()) {
            StringWriter trace = new StringWriter();
            thrown.printStackTrace(new PrintWriter(trace));
            trace.toString().lines().forEach(terminal::warn);
        }
        return failure.exit();
    }

    /** The flags that would let a run pass these problems. */
    public static String waiversFor(List<Problem> problems) {
        return problems.stream()
                .map(problem -> "--waive " + problem.check())
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static Failure unusable(List<Finding> findings) {
        List<String> errors =
                findings.stream().filter(Finding::blocks).map(Finding::toString).toList();
        return errors.size() == 1
                ? new Failure(Exit.USAGE, errors.getFirst())
                : new Failure(Exit.USAGE, "the payload has " + Text.count(errors.size(), "error"), errors);
    }

    private static Failure refused(List<Problem> problems) {
        return new Failure(
                Exit.REFUSED,
                "refused for " + Text.count(problems.size(), "problem")
                        + ", and nothing was written. To accept the risk, add " + waiversFor(problems),
                problems.stream().map(Problem::toString).toList());
    }
}
