package dev.lading.cli.offline;

import dev.lading.cli.terminal.Text;
import java.util.regex.Pattern;

/** The languages that a graph is written in, spelt as typed. */
enum Notation {
    mermaid("flowchart TD", "  subgraph level%1$s [\"level %1$s\"]", "  end", "  %s[%s]", "  %1$s -->|%3$s| %2$s", ""),
    dot(
            "digraph rollout {\n  node [shape=box];",
            "  subgraph cluster_%1$s { label=\"level %1$s\";",
            "  }",
            "  %s [label=%s];",
            "  %s -> %s [label=%s];",
            "}\n");

    /** Anything else could be read as markup. Both languages take numbered characters. */
    private static final Pattern SPECIAL = Pattern.compile("[^\\p{L}\\p{N} ./,'_-]");

    final String opening;
    final String level;
    final String levelEnd;
    final String node;
    final String edge;
    final String closing;

    Notation(String opening, String level, String levelEnd, String node, String edge, String closing) {
        this.opening = opening;
        this.level = level;
        this.levelEnd = levelEnd;
        this.node = node;
        this.edge = edge;
        this.closing = closing;
    }

    String quote(String text) {
        String start = this == dot ? "&#" : "#";
        // DOT decodes a numbered backslash and then obeys it.
        String plain = this == dot ? Text.safe(text).replace("\\", "\\\\") : Text.safe(text);
        return '"'
                + SPECIAL.matcher(plain)
                        .replaceAll(found -> start + found.group().codePointAt(0) + ";")
                + '"';
    }
}
