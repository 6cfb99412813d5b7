package dev.lading.payload.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The values that kubectl gives to tagged scalars, such as {@code !!int "1"}. */
final class Tags {
    private static final String STANDARD = "tag:yaml.org,2002:";

    private Tags() {}

    /** {@code int} for {@code !!int}; empty for a tag of the author's own. */
    static String type(String tag) {
        return tag.startsWith(STANDARD) ? tag.substring(STANDARD.length()) : "";
    }

    /** Empty when the text is not of that type. */
    static Optional<JsonNode> resolve(String type, String text) {
        Optional<JsonNode> value = Optional.of(Scalars.resolve(text));
        return switch (type) {
            case "null" -> value.filter(JsonNode::isNull);
            case "bool" -> value.filter(JsonNode::isBoolean);
            case "int" -> value.filter(JsonNode::isIntegralNumber);
            case "float" -> value.filter(JsonNode::isNumber);
            case "binary" -> binary(text);
            default -> Optional.of(StringNode.valueOf(text));
        };
    }

    private static Optional<JsonNode> binary(String base64) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64.replace("\n", ""));
            return Optional.of(StringNode.valueOf(new String(bytes, UTF_8)));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
