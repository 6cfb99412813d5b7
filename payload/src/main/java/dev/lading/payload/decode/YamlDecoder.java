package dev.lading.payload.decode;

import dev.lading.payload.Json;
import dev.lading.payload.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Builds a tree from a YAML parser's events, resolving scalars, aliases and merge keys as kubectl does. */
final class YamlDecoder {

    private static final LoadSettings USUAL = settings(1024);

    private final Parser parser;
    private final String text;
    private final int firstLine;
    private final DocumentDraft draft;
    private final Anchors anchors;

    private YamlDecoder(Parser parser, Place start, String text, Sink documents) {
        this.text = text;
        this.parser = parser;
        this.firstLine = start.line();
        this.draft = new DocumentDraft(start.file(), documents);
        this.anchors = new Anchors(draft);
    }

    static void decode(Place start, String written, int longestLine, Sink documents) {
        // kubectl ends the last line, which shows in a block scalar, and its YAML 1.1 takes NEL for a line break.
        String text = (written.endsWith("\n") ? written : written + "\n").replace('\u0085', '\n');
        // The parser copies all it has looked ahead at on each refill, which is quadratic in a long line.
        LoadSettings settings = longestLine / 4 > USUAL.getBufferSize() ? settings(longestLine / 4) : USUAL;
        Parser parser = new ParserImpl(
                settings, new Tokens(new ScannerImpl(settings, new StreamReader(settings, text)), start));
        boolean first = true;
        try {
            while (parser.hasNext()) {
                if (parser.next().getEventId() == Event.ID.DocumentStart) {
                    YamlDecoder decoder = new YamlDecoder(parser, start, text, documents);
                    if (first) {
                        decoder.warnOfCharacters();
                    }
                    first = false;
                    documents.accept(decoder.document());
                }
            }
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw YamlErrors.explain(e, start, text);
        }
    }

    private static LoadSettings settings(int bufferSize) {
        return LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(bufferSize)
                .build();
    }

    private void warnOfCharacters() {
        warnOf('\uFFFD', "bytes that are not UTF-8 are read as U+FFFD", "Save the file as UTF-8");
        for (char separator : new char[] {'\u2028', '\u2029'}) {
            warnOf(
                    separator,
                    "kubectl takes this Unicode separator for a line break; Lading does not",
                    "Write it as an escape");
        }
    }

    private void warnOf(char character, String message, String fix) {
        int index = text.indexOf(character);
        if (index >= 0) {
            draft.warn("encoding", firstLine + Text.linesBefore(text, index), message, fix);
        }
    }

    private Document document() {
        Event first = parser.next();
        return draft.finish(node(first, 0), line(first));
    }

    private JsonNode node(Event event, int depth) {
        int line = line(event);
        if (event instanceof AliasEvent alias) {
            return anchors.expand(alias.getAlias().getValue(), depth, line);
        }
        draft.count(depth, line);
        Anchors.Target target = ((NodeEvent) event)
                .getAnchor()
                .map(anchor -> anchors.open(anchor.getValue(), line))
                .orElse(null);
        JsonNode node = event instanceof ScalarEvent scalar
                ? draft.finite(scalar(scalar), line)
                : event.getEventId() == Event.ID.MappingStart ? mapping(depth, line) : sequence(depth);
        if (target != null) {
            target.complete(node);
        }
        return node;
    }

    private ArrayNode sequence(int depth) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        for (Event item = parser.next(); item.getEventId() != Event.ID.SequenceEnd; item = parser.next()) {
            draft.add(array, node(item, depth + 1), line(item));
        }
        return array;
    }

    private JsonNode mapping(int depth, int line) {
        ObjectNode object = Json.object();
        Set<String> merged = Set.of();
        for (Event key = parser.next(); key.getEventId() != Event.ID.MappingEnd; key = parser.next()) {
            if (key instanceof ScalarEvent scalar && isMerge(scalar)) {
                merged = merged.isEmpty() ? new HashSet<>() : merged;
                merge(object, node(parser.next(), depth + 1), merged, line(key));
                continue;
            }
            String name = key(key, depth);
            JsonNode value = node(parser.next(), depth + 1);
            if (!merged.isEmpty() && merged.remove(name)) {
                object.set(name, draft.noted(value, line(key)));
            } else {
                draft.put(object, name, value, line(key));
            }
        }
        draft.locate(object, depth, line);
        return object;
    }

    private static boolean isMerge(ScalarEvent key) {
        return key.getValue().equals("<<")
                && (isUntyped(key) || Tags.type(key.getTag().orElse("")).equals("merge"));
    }

    /** The first of several sources wins. Against the YAML specification, a merge also overrides the keys above it. */
    private void merge(ObjectNode object, JsonNode value, Set<String> merged, int line) {
        List<JsonNode> sources = value.isArray() ? List.copyOf(value.values()) : List.of(value);
        for (JsonNode source : sources.reversed()) {
            if (!source.isObject()) {
                throw draft.error(line, "<< takes a mapping or a list of mappings", "");
            }
            for (Map.Entry<String, JsonNode> field : source.properties()) {
                boolean replaced = object.replace(field.getKey(), field.getValue()) != null;
                if (merged.add(field.getKey()) && replaced) {
                    draft.warn(
                            "duplicate-key",
                            line,
                            "<< overrides the key \"" + field.getKey() + "\" above it",
                            "Move << to the top of the mapping");
                }
            }
        }
    }

    private String key(Event event, int depth) {
        String name;
        if (event instanceof ScalarEvent scalar
                && isUntyped(scalar)
                && scalar.getAnchor().isEmpty()) {
            name = Scalars.key(scalar.getValue());
        } else {
            JsonNode key = node(event, depth + 1);
            if (key.isContainer()) {
                throw draft.error(line(event), "a key must be a scalar", YamlErrors.TEMPLATE_FIX);
            }
            name = key.isNull() ? null : key.asString();
        }
        if (name == null) {
            throw draft.error(line(event), "a key cannot be null", "Quote it");
        }
        if (name.startsWith("\u00a0")) {
            draft.warn(
                    "encoding",
                    line(event),
                    "what looks like indentation is part of this key",
                    YamlErrors.NO_BREAK_FIX);
        }
        return name;
    }

    private JsonNode scalar(ScalarEvent event) {
        String text = event.getValue();
        if (event.getTag().isEmpty()) {
            return event.isPlain() ? Scalars.resolve(text) : StringNode.valueOf(text);
        }
        String type = Tags.type(event.getTag().get());
        return Tags.resolve(type, text)
                .orElseThrow(() -> draft.error(line(event), "the value is not a valid !!" + type, ""));
    }

    private static boolean isUntyped(ScalarEvent scalar) {
        return scalar.isPlain() && scalar.getTag().isEmpty();
    }

    private int line(Event event) {
        return firstLine + event.getStartMark().orElseThrow().getLine();
    }
}
