package dev.lading.cli.flags;

import picocli.CommandLine.Option;

/** Whether output is for people or for programs. */
public final class OutputFlag {
    /** Spelt as typed, since help and completion list the names. */
    enum Format {
        text,
        json
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text or json.")
    private Format format = Format.text;

    public boolean json() {
        return format == Format.json;
    }
}
