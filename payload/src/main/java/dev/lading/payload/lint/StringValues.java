package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A number or boolean where the API wants a string. No value is quoted, since the server's refusal would leak a Secret's. */
final class StringValues implements Rule {
    private static final String RULE = "not-a-string";

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Field root = Field.root(manifest);
        for (Field metadata : Field.metadata(manifest)) {
            checkMap(metadata.get("labels"), report);
            checkMap(metadata.get("annotations"), report);
        }
        if (manifest.id().is(Kinds.SECRET) || manifest.id().is(Kinds.CONFIG_MAP)) {
            boolean secret = manifest.id().is(Kinds.SECRET);
            checkMap(root.get("data"), report);
            checkMap(root.get(secret ? "stringData" : "binaryData"), report);
            checkBase64(root.get(secret ? "data" : "binaryData"), secret ? "stringData" : "data", report);
        } else if (manifest.id().is(Kinds.SERVICE)) {
            checkMap(root.get("spec").get("selector"), report);
        }
        checkMap(Field.podSpec(manifest).get("nodeSelector"), report);
        for (Field container : Field.containers(manifest)) {
            Stream.of(
                            container.items("command"),
                            container.items("args"),
                            container.items("env").stream()
                                    .map(variable -> variable.get("value"))
                                    .toList())
                    .flatMap(List::stream)
                    .filter(field -> isOtherType(field.node()))
                    .forEach(field -> refuse(field.node(), field.path(), report));
        }
    }

    private static void checkMap(Field map, Report report) {
        if (!map.node().isObject() && !map.node().isMissingNode() && !map.node().isNull()) {
            report.error(RULE, map.path(), "must be a mapping of strings", "");
        }
        for (Map.Entry<String, JsonNode> entry : map.node().properties()) {
            if (isOtherType(entry.getValue())) {
                refuse(entry.getValue(), map.pathTo(entry.getKey()), report);
            }
        }
    }

    private static void checkBase64(Field map, String plainField, Report report) {
        for (Map.Entry<String, JsonNode> entry : map.node().properties()) {
            if (!isBase64(entry.getValue().stringValue("").replace("\n", "").replace("\r", ""))) {
                report.error(
                        "not-base64",
                        map.pathTo(entry.getKey()),
                        "is not base64",
                        "Encode it, or move it to " + plainField);
            }
        }
    }

    private static boolean isBase64(String text) {
        try {
            Base64.getDecoder().decode(text);
            return text.length() % 4 == 0;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static boolean isOtherType(JsonNode value) {
        return value.isNumber() || value.isBoolean() || value.isContainer();
    }

    private static void refuse(JsonNode value, String field, Report report) {
        String type = value.isNumber()
                ? "a number"
                : value.isBoolean() ? "a boolean" : value.isArray() ? "a list" : "a mapping";
        report.error(RULE, field, "is read as " + type + " but must be a string", "Quote it");
    }
}
