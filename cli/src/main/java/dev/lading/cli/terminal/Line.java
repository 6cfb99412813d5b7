package dev.lading.cli.terminal;

import java.util.ArrayList;
import java.util.List;

/** An immutable line of styled text. Whatever is added passes through {@link Text#safe}. */
public final class Line {
    public static final Line EMPTY = new Line(List.of());

    private static final int NARROWEST_PARAGRAPH = 20;

    private record Span(Style style, String text) {}

    private final List<Span> spans;

    private Line(List<Span> spans) {
        this.spans = spans;
    }

    public static Line of(String text) {
        return EMPTY.add(text);
    }

    public static Line of(Style style, String text) {
        return EMPTY.add(style, text);
    }

    public Line add(String text) {
        return add(Style.PLAIN, text);
    }

    public Line add(Style style, String text) {
        return add(new Line(List.of(new Span(style, Text.safe(text)))));
    }

    public Line add(Line other) {
        List<Span> all = new ArrayList<>(spans);
        all.addAll(other.spans);
        return new Line(all);
    }

    /** This line followed by the text, which goes on below itself where it is wider than the window. */
    public List<Line> flow(Style style, String text, int columns) {
        Line indent = of(" ".repeat(length()));
        List<Line> lines = new ArrayList<>();
        for (String part : Text.wrap(Text.safe(text), Math.max(NARROWEST_PARAGRAPH, columns - length()))) {
            lines.add((lines.isEmpty() ? this : indent).add(style, part));
        }
        return lines;
    }

    public int length() {
        return spans.stream()
                .mapToInt(span -> span.text().codePointCount(0, span.text().length()))
                .sum();
    }

    /** At most this long, ending in an ellipsis where something is cut off. */
    public Line clipped(int columns) {
        if (length() <= columns) {
            return this;
        }
        List<Span> kept = new ArrayList<>();
        int room = Math.max(0, columns - 1);
        for (Span span : spans) {
            int taken = Math.min(room, span.text().codePointCount(0, span.text().length()));
            kept.add(new Span(span.style(), span.text().substring(0, span.text().offsetByCodePoints(0, taken))));
            room -= taken;
        }
        return new Line(kept).add(Style.DIM, "…");
    }

    String render(boolean coloured) {
        StringBuilder text = new StringBuilder();
        spans.forEach(span -> text.append(coloured ? span.style().paint(span.text()) : span.text()));
        return text.toString();
    }

    @Override
    public String toString() {
        return render(false);
    }
}
