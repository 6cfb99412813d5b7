package dev.lading.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A command's streams and environment. A command or mixin gets it by having a constructor that takes only this.
 * Output that cannot be written is dropped, so that a closed pipe never stops a rollout halfway.
 */
public final class Terminal {
    private final InputStream in;
    private final Writer out;
    private final Writer err;
    private final Map<String, String> environment;
    private final Supplier<Optional<Window>> measure;
    private final Interrupts interrupts = new Interrupts();
    private boolean measured;
    private @Nullable Window window;
    private @Nullable IOException outputFailure;

    /** {@code measure} gives the window that {@code out} is shown in, or nothing for a pipe or file. */
    public Terminal(
            InputStream in,
            Writer out,
            Writer err,
            Map<String, String> environment,
            Supplier<Optional<Window>> measure) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.environment = environment;
        this.measure = measure;
    }

    public static Terminal system() {
        return new Terminal(
                System.in,
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                System.getenv(),
                Window::ofStandardOutput);
    }

    public InputStream in() {
        return in;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Interrupts interrupts() {
        return interrupts;
    }

    /** Empty for a pipe, a file or a terminal that cannot move its cursor. */
    public synchronized Optional<Window> window() {
        if (!measured) {
            measured = true;
            window = "dumb".equals(environment.get("TERM"))
                    ? null
                    : measure.get().orElse(null);
        }
        return Optional.ofNullable(window);
    }

    /** How wide a paragraph may be. A pipe gets each on one line. */
    public int columns() {
        return window().map(Window::columns).orElse(Integer.MAX_VALUE);
    }

    public boolean coloured() {
        return environment.getOrDefault("NO_COLOR", "").isEmpty() && window().isPresent();
    }

    public void print(String line) {
        print(Line.of(line));
    }

    public void print(Line line) {
        print(List.of(line));
    }

    public void print(List<Line> lines) {
        boolean coloured = coloured();
        write(lines.stream().map(line -> line.render(coloured) + "\n").collect(Collectors.joining()));
    }

    /** On one line. What JSON leaves unescaped and a terminal would obey becomes an equal escape. */
    public void printJsonLine(JsonNode tree) {
        write(Text.safe(tree.toString()) + "\n");
    }

    public void printJson(JsonNode tree) {
        write(tree.toPrettyString().lines().map(Text::safe).collect(Collectors.joining("\n", "", "\n")));
    }

    /** Writes as it is, so the text must be known to be safe. */
    public synchronized void write(String text) {
        try {
            out.write(text);
            out.flush();
        } catch (IOException e) {
            outputFailure = e;
        }
    }

    /** One line on standard error. */
    public synchronized void warn(String line) {
        try {
            err.write(Text.safe(line) + "\n");
            err.flush();
        } catch (IOException _) {
            // There is nowhere left to say so.
        }
    }

    /** Why standard output could not be written, if so. */
    public synchronized Optional<IOException> outputFailure() {
        return Optional.ofNullable(outputFailure);
    }

    /** Whether the user answers yes. Without a terminal nobody is asked, and the answer is no. */
    public boolean confirm(String question) {
        if (window().isEmpty()) {
            return false;
        }
        write(Text.safe(question) + " [y/N] ");
        try {
            String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
            return answer != null && answer.strip().matches("(?i)y(es)?");
        } catch (IOException _) {
            return false;
        }
    }

    /** Notices a window that was resized. */
    synchronized void measureAgain() {
        window = measure.get().orElse(window);
    }

    private static Writer writer(FileDescriptor descriptor) {
        return new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8);
    }
}
