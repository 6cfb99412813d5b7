package dev.lading.payload.decode;

import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** Words a YAML parser's complaint anew. Its own text quotes the input, which may be a Secret's. */
final class YamlErrors {
    static final String TEMPLATE_FIX = "If this is a template, render it first; if it is text, quote it";

    static final String NO_BREAK_FIX = "Replace the no-break space (U+00A0) with an ordinary one";

    private record Cause(String sign, String message, String fix) {}

    private static final List<Cause> CAUSES = List.of(
            new Cause("(TAB)", "a tab cannot stand here", "Indent with spaces"),
            new Cause(
                    "mapping values are not allowed",
                    "a key cannot start here",
                    "Check the indentation, or quote a value that holds \": \""),
            new Cause(
                    "sequence entries are not allowed",
                    "a list item cannot start here",
                    "Put it on its own line, or quote the value"),
            new Cause(
                    "could not find expected ':'",
                    "a key lacks its colon",
                    "Check the indentation and the space after the colon"),
            new Cause(
                    "escape",
                    "a double-quoted string has an escape that is not supported",
                    "Double the backslash, or use single quotes"),
            new Cause("quoted scalar", "a quoted string is not closed", ""),
            new Cause("flow mapping", "a comma or } is missing", ""),
            new Cause("flow sequence", "a comma or ] is missing", ""),
            new Cause(
                    "block scalar", "a | or > block is malformed", "Start its text on the next line, evenly indented"),
            new Cause("cannot start any token", "a value cannot start with this character", "Quote the value"),
            new Cause(
                    "block mapping",
                    "this does not line up with the keys above it",
                    "Check the indentation and quotes"),
            new Cause(
                    "block collection",
                    "this does not line up with the list above it",
                    "Check the indentation and quotes"),
            new Cause("tag", "a tag is malformed", "Quote a value that starts with !"));

    /** What, seen on the line of an error or the one above, explains it better than the parser can. */
    private record Slip(Predicate<String> inLine, String fix) {}

    private static final List<Slip> SLIPS = List.of(
            new Slip(line -> line.contains("\u00a0"), NO_BREAK_FIX),
            new Slip(line -> line.contains("{{"), TEMPLATE_FIX),
            new Slip(line -> line.startsWith("```"), "Remove the Markdown fence"),
            new Slip(line -> line.strip().startsWith("//"), "Remove the // comment; YAML's start with #"));

    private YamlErrors() {}

    static PayloadException explain(RuntimeException error, Place start, String text) {
        if (error instanceof ReaderException unreadable) {
            int line = Text.linesBefore(text, Math.max(0, text.indexOf(unreadable.getCodePoint())));
            return at(start, line, "not YAML: it holds a control character", "Save the file as UTF-8 text");
        }
        if (!(error instanceof MarkedYamlEngineException marked)
                || marked.getProblemMark().isEmpty()) {
            return at(start, 0, "not valid YAML", "");
        }
        String complaint = marked.getContext() + " " + marked.getProblem();
        Cause cause = CAUSES.stream()
                .filter(known -> complaint.contains(known.sign))
                .findFirst()
                .orElse(new Cause("", "unexpected text", ""));
        // The parser notices these only further down, so the place that helps is where they began.
        boolean noticedLate = cause.sign.equals("quoted scalar") || cause.sign.startsWith("could not find");
        Mark mark = marked.getContextMark()
                .filter(_ -> noticedLate)
                .or(marked::getProblemMark)
                .orElseThrow();
        String where = " at column " + (mark.getColumn() + 1);
        if (start.file().toLowerCase(Locale.ROOT).endsWith(".json")) {
            return at(
                    start,
                    mark.getLine(),
                    "not valid JSON" + where,
                    "Check commas, quotes and brackets; JSON has no comments");
        }
        List<String> lines =
                text.lines().skip(Math.max(0, mark.getLine() - 1)).limit(2).toList();
        String fix = SLIPS.stream()
                .filter(slip -> lines.stream().anyMatch(slip.inLine))
                .map(Slip::fix)
                .findFirst()
                .orElse(cause.fix);
        return at(start, mark.getLine(), "not valid YAML" + where + ": " + cause.message, fix);
    }

    static PayloadException at(Place start, int linesDown, String message, String fix) {
        return DocumentDraft.error(start.down(linesDown), message, fix);
    }
}
