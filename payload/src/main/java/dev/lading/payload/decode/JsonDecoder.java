package dev.lading.payload.decode;

import dev.lading.payload.Json;
import dev.lading.payload.Limits;
import dev.lading.payload.Place;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads JSON documents that follow one another. */
final class JsonDecoder {
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.STRING_BYTES)
                    .build())
            .build();

    private final JsonParser parser;
    private final Place start;
    private final DocumentDraft draft;

    private JsonDecoder(JsonParser parser, Place start, Sink documents) {
        this.parser = parser;
        this.start = start;
        this.draft = new DocumentDraft(start.file(), documents);
    }

    /** Returns where YAML takes over: at the start when the first document is not JSON after all, or at a comment. */
    static int decode(Place start, byte[] bytes, int from, int to, Sink documents) {
        int done = from;
        try (JsonParser parser = PARSERS.createParser(ObjectReadContext.empty(), bytes, from, to - from)) {
            while (parser.nextToken() != null) {
                JsonDecoder decoder = new JsonDecoder(parser, start, documents);
                int line = decoder.line();
                documents.accept(decoder.draft.finish(decoder.value(0, line), line));
                done = from + (int) parser.currentLocation().getByteOffset();
            }
        } catch (JacksonException e) {
            if (done == from || Section.byteAfterSpace(bytes, done, to) == '#') {
                return done;
            }
            // Jackson's message quotes the input, which may be a Secret's.
            TokenStreamLocation at = Objects.requireNonNullElse(e.getLocation(), TokenStreamLocation.NA);
            throw DocumentDraft.error(
                    start.down(Math.max(0, at.getLineNr() - 1)), "not valid JSON at column " + at.getColumnNr(), "");
        }
        return to;
    }

    private JsonNode value(int depth, int line) {
        draft.count(depth, line);
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(depth, line);
            case START_ARRAY -> array(depth);
            case VALUE_NUMBER_INT ->
                draft.finite(Scalars.normal(JsonNodeFactory.instance.numberNode(parser.getBigIntegerValue())), line);
            case VALUE_NUMBER_FLOAT -> draft.finite(Scalars.normal(DoubleNode.valueOf(parser.getDoubleValue())), line);
            case VALUE_TRUE -> BooleanNode.TRUE;
            case VALUE_FALSE -> BooleanNode.FALSE;
            case VALUE_NULL -> NullNode.instance;
            default -> string(line);
        };
    }

    private JsonNode string(int line) {
        try {
            return StringNode.valueOf(parser.getString());
        } catch (StreamConstraintsException tooLong) {
            throw Limits.exceeded(draft.at(line), "a string", Limits.STRING_BYTES, "bytes");
        }
    }

    private ObjectNode object(int depth, int line) {
        ObjectNode object = Json.object();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            int keyLine = line();
            parser.nextToken();
            draft.put(object, key, value(depth + 1, line()), keyLine);
        }
        draft.locate(object, depth, line);
        return object;
    }

    private ArrayNode array(int depth) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            int line = line();
            draft.add(array, value(depth + 1, line), line);
        }
        return array;
    }

    private int line() {
        return start.line() + parser.currentTokenLocation().getLineNr() - 1;
    }
}
