package dev.lading.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a terminal, in characters. */
public record Window(int columns, int rows) {
    private static final Window USUAL = new Window(80, 24);

    /** Empty unless this process writes to a terminal. {@link System#console} would also want to read from one. */
    static Optional<Window> ofStandardOutput() {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(new File("/dev/stdout"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (BufferedReader answer = stty.inputReader(UTF_8)) {
                return answer.lines().findFirst().map(Window::parse);
            }
        } catch (IOException | UncheckedIOException _) {
            return Optional.empty();
        }
    }

    private static Window parse(String answer) {
        Matcher size = Pattern.compile("([1-9]\\d{0,4}) ([1-9]\\d{0,4})").matcher(answer);
        return size.matches() ? new Window(Integer.parseInt(size.group(2)), Integer.parseInt(size.group(1))) : USUAL;
    }
}
