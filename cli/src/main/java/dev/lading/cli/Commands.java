package dev.lading.cli;

import dev.lading.cli.exit.Exit;
import dev.lading.cli.exit.Failure;
import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.Durations;
import dev.lading.payload.KubeVersion;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IFactory;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses and runs a command line. Reflection is most of start-up, so only the command that is named is built. */
final class Commands implements IFactory {
    private static final int HELP_WIDTH = 100;
    private static final int LONGEST_FLAG = 32;

    private final List<Class<?>> types;
    private final Terminal terminal;

    Commands(List<Class<?>> types, Terminal terminal) {
        this.types = types;
        this.terminal = terminal;
    }

    int execute(String... typed) {
        String[] args = typed.length == 0 || typed[0].equals("help")
                ? Stream.concat(Arrays.stream(typed).skip(1), Stream.of("--help"))
                        .toArray(String[]::new)
                : typed;
        StringWriter help = new StringWriter();
        int exit = build(args[0]::equals)
                .registerConverter(Duration.class, converter(Durations::parse))
                .registerConverter(KubeVersion.class, converter(KubeVersion::parse))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(LONGEST_FLAG)
                .setOut(new PrintWriter(help))
                .setParameterExceptionHandler((e, _) -> misused(e))
                .setExecutionExceptionHandler((e, _, _) -> Failure.report(e, terminal))
                .execute(args);
        terminal.write(help.toString());
        return exit;
    }

    /** Commands that are not wanted get only their line in the list. */
    CommandLine build(Predicate<String> wanted) {
        CommandSpec root = CommandSpec.create()
                .name("lading")
                .version("lading "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(unpackaged)"))
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        root.usageMessage()
                .header("Takes a Kubernetes cluster to a versioned release, and keeps it there.")
                .customSynopsis("lading COMMAND [OPTIONS]")
                .footer(
                        "",
                        "New here? Run `lading demo`. `lading COMMAND --help` tells more.",
                        "Exit codes: 0 done, 1 failed or timed out, 2 bad usage or payload, 3 refused by a check.");
        CommandLine line = new CommandLine(root, this);
        for (Class<?> type : types) {
            Command command = type.getAnnotation(Command.class);
            line.addSubcommand(
                    command.name(), wanted.test(command.name()) ? new CommandLine(type, this) : summary(command));
        }
        addHelp(line);
        return line;
    }

    @Override
    public <K> K create(Class<K> type) throws Exception {
        for (var constructor : type.getDeclaredConstructors()) {
            if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {Terminal.class})) {
                constructor.setAccessible(true);
                return type.cast(constructor.newInstance(terminal));
            }
        }
        return CommandLine.defaultFactory().create(type);
    }

    private static CommandLine summary(Command command) {
        CommandSpec spec = CommandSpec.create();
        spec.usageMessage()
                .header(command.header())
                .description(command.description())
                .hidden(command.hidden());
        return new CommandLine(spec);
    }

    private static void addHelp(CommandLine line) {
        CommandSpec spec = line.getCommandSpec();
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        spec.usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .synopsisHeading("%nUsage: ")
                .descriptionHeading(spec.usageMessage().description().length == 0 ? "" : "%n")
                .parameterListHeading(spec.positionalParameters().isEmpty() ? "" : "%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n");
        line.getSubcommands().values().forEach(Commands::addHelp);
    }

    private int misused(ParameterException e) {
        String guess = e instanceof UnmatchedArgumentException unmatched
                ? unmatched.getSuggestions().stream()
                        .findFirst()
                        .map(name -> " Did you mean " + name + "?")
                        .orElse("")
                : "";
        terminal.warn("lading: " + e.getMessage() + "." + guess + " See `"
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
        return Exit.USAGE;
    }

    private static <T> ITypeConverter<T> converter(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }
}
