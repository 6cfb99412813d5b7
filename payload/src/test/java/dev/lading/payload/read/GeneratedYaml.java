package dev.lading.payload.read;

import dev.lading.payload.Fixtures;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded documents that are valid for kubectl and dense in what YAML readers disagree on. */
final class GeneratedYaml {
    private static final List<String> WORDS = List.of(
            "y",
            "N",
            "yes",
            "No",
            "ON",
            "off",
            "oN",
            "True",
            "tRUE",
            "~",
            "null",
            "NULL",
            "nULL",
            "=",
            "0644",
            "0o17",
            "089",
            "0x1F",
            "0X_f",
            "0b101",
            "-0b11",
            "1_000",
            "+1",
            "-0",
            "1.0",
            "1.",
            ".5",
            "1e3",
            "1E-7",
            "1e21",
            "1e400",
            "1:30",
            "2024-01-02",
            "2024-01-02T03:04:05Z",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775809",
            "18446744073709551616",
            "1234567890123456789.0",
            "1.2.3",
            "500m",
            "a b",
            "a#b",
            "a:b",
            "é",
            "😀",
            "--flag=1");
    private static final List<String> KEYS =
            List.of("a", "b", "c", "on", "n", "1", "0x20", "1.5", "1e7", "=", "'yes'", "\"~\"", "x.io/y");
    private static final List<String> PIECES = List.of(
            "a", "b c", " ", "\n", "\n\n", "\t", "\r", ": ", " #", "\"", "'", "\\", "-", "---", "...", "%", "{", "&",
            "*", "é", "😀", "\u0085", "\u2028", "\u00a0", "\ufeff", "\u007f", "\033", "\0");

    private final Random random;
    private int anchors;

    GeneratedYaml(long seed) {
        random = new Random(seed);
    }

    String document() {
        anchors = 0;
        return Fixtures.HEAD + "base: &base {a: 1, on: two}\nspec:" + mapping(1);
    }

    /** Any text, for the writer. */
    String awkwardText() {
        return random.nextInt(4) == 0
                ? pick(WORDS)
                : Stream.generate(() -> pick(PIECES)).limit(random.nextInt(6)).collect(Collectors.joining());
    }

    private String mapping(int depth) {
        StringBuilder text = new StringBuilder();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            text.append('\n').append("  ".repeat(depth));
            text.append(
                    random.nextInt(8) == 0
                            ? pick(List.of("<<: *base", "<<: [{a: first}, *base]"))
                            : pick(KEYS) + ":" + value(depth));
        }
        return text.toString();
    }

    private String value(int depth) {
        String line = "\n" + "  ".repeat(depth + 1);
        return switch (random.nextInt(depth < 4 ? 12 : 10)) {
            case 0 -> " '" + pick(WORDS) + pick(List.of("", "''", line + "more", "\n" + line + "more")) + "'";
            case 1 -> " \"" + pick(WORDS) + pick(List.of("", "\\n", "\\x41\\u00e9", "\\" + line + "more")) + "\"";
            case 2 ->
                " " + pick(List.of("|", "|-", "|+", ">", ">-", ">+")) + line + pick(WORDS)
                        + pick(List.of("", "\n", line + "  deeper")) + line + "end" + pick(List.of("", "\n"));
            case 3 ->
                " [" + pick(WORDS) + ", {" + pick(KEYS) + ": " + numeral() + "}, "
                        + pick(List.of("done:", "k: v", "[]")) + "]";
            case 4 -> " &a" + anchors++ + " " + pick(WORDS);
            case 5 -> anchors == 0 ? "" : " *a" + random.nextInt(anchors);
            case 6 -> " !!str " + pick(WORDS);
            case 7, 8 -> " " + numeral();
            case 9 -> " " + pick(WORDS) + pick(List.of("", "  ", " # note", "\t# note"));
            case 10 -> mapping(depth + 1);
            default -> line + "-" + value(depth + 1) + line + "-" + value(depth + 1);
        };
    }

    private String numeral() {
        String alphabet = "0001789._eExXob+-";
        return pick(List.of("", "", "-", "+", "."))
                + random.nextInt(3)
                + random.ints(random.nextInt(5), 0, alphabet.length())
                        .mapToObj(i -> alphabet.substring(i, i + 1))
                        .collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
