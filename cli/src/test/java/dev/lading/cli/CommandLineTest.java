package dev.lading.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.cli.exit.Failure;
import dev.lading.cli.fixtures.Cli;
import dev.lading.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CommandLineTest {
    private static Stream<CommandLine> commands() {
        Terminal silent = new Terminal(
                InputStream.nullInputStream(), Writer.nullWriter(), Writer.nullWriter(), Map.of(), Optional::empty);
        return Main.everyCommand(silent).getSubcommands().values().stream()
                .filter(command -> !command.getCommandSpec().usageMessage().hidden());
    }

    private static Writer failing(String reason) {
        return new OutputStreamWriter(
                new OutputStream() {
                    @Override
                    public void write(int b) throws IOException {
                        throw new IOException(reason);
                    }
                },
                UTF_8);
    }

    @Test
    void everyCommandIsListedAndHasHelp() {
        String list = Cli.offline().run().exits(0).out();

        assertThat(list).doesNotContain("warm-up");
        assertThat(commands().map(CommandLine::getCommandName)).allSatisfy(name -> {
            assertThat(list).containsPattern("\n  " + name + " +[A-Z]");
            assertThat(Cli.offline().run("help", name).exits(0).out()).contains("Usage: lading " + name);
        });
    }

    @Test
    void theManualNamesEveryCommandAndEveryFlagOfApply() throws IOException {
        String manual = Files.readString(Cli.ROOT.resolve("docs/commands.md"));

        assertThat(commands()).allSatisfy(command -> assertThat(manual).contains("`" + command.getCommandName()));
        assertThat(commands()
                        .filter(command -> command.getCommandName().equals("apply"))
                        .flatMap(apply -> apply.getCommandSpec().options().stream()))
                .allSatisfy(flag -> assertThat(manual).contains(flag.longestName()));
    }

    @Test
    void completionKnowsFlagsAndTheirValues() {
        assertThat(Cli.offline().run("completion").exits(0).out())
                .contains("--remove-hand-edits", "skipped-minor", "mermaid");
    }

    @Test
    void badUsageGetsOneSentence() {
        String payload = Cli.sample("1.0.0");
        Map.of(
                        List.of("aply"), "Did you mean apply?",
                        List.of("apply"), "PAYLOAD",
                        List.of("apply", payload, "--timeout", "5"), "such as 90s",
                        List.of("apply", payload, "--timeout", "0"), "more than zero",
                        List.of("apply", payload, "--waive", "all"), "the checks are dry-run",
                        List.of("apply", payload, "--metrics-address", "9090"), "HOST:PORT",
                        List.of("render", payload, "--feature-set", "Nope"), "Nope",
                        List.of("render", "no-such-folder"), "no-such-folder",
                        List.of("status", "--name", "A\033[2J"), "release name",
                        List.of("sandbox", "up", "--kube-version", "new"), "1.34")
                .forEach((args, words) -> assertThat(Cli.offline()
                                .run(args.toArray(String[]::new))
                                .exits(2)
                                .err())
                        .startsWith("lading: ")
                        .contains(words)
                        .hasLineCount(1));
    }

    @Test
    void anUnforeseenExceptionIsNotQuoted() {
        assertThat(Failure.of(new IllegalStateException("hunter2")).message())
                .contains("IllegalStateException")
                .doesNotContain("hunter2");
    }

    @Test
    void aClosedPipeIsNoFailureButAFullDiskIs() {
        String[] render = {"render", Cli.sample("1.0.0")};

        assertThat(Cli.offline()
                        .writingTo(failing("Broken pipe"))
                        .run(render)
                        .exits(0)
                        .err())
                .isEmpty();
        assertThat(Cli.offline()
                        .writingTo(failing("No space left"))
                        .run(render)
                        .exits(1)
                        .err())
                .contains("No space left");
    }

    @Test
    void theWarmUpGetsThroughEveryCommandThatItRehearses() {
        List<String> log = Cli.offline()
                .run("warm-up")
                .exits(0)
                .out()
                .lines()
                .filter(line -> line.matches("\\d: .*"))
                .toList();

        assertThat(log).anyMatch(line -> line.startsWith("0: apply")).contains("0: status");
        assertThat(log)
                .filteredOn(line -> !line.startsWith("0: "))
                .singleElement()
                .asString()
                .contains("timed out");
    }
}
