package dev.lading.payload.convert;

import dev.lading.payload.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Removes the fields that a server refused as unknown. Their paths come only as text in its message, with nothing to
 * tell a dot in a name from one between names, so each is read against the manifest.
 */
public final class UnknownFields {
    private static final Pattern UNDECLARED =
            Pattern.compile("(?m)(?:^ *|: )(\\.(?:(?!: \\.).)+?): field not declared in schema");
    private static final Pattern UNKNOWN = Pattern.compile("unknown field \"([^\"]+)\"");
    private static final Pattern INDEX = Pattern.compile("\\[(\\d{1,9})]");

    /** One field of a list key, as in {@code [containerPort=53,protocol="UDP"]}. */
    private static final Pattern KEY_FIELD =
            Pattern.compile("[\\[,]([^=,\\]]+)=(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|([^,\\]]*))");

    /** @param fields the paths of what was removed, such as {@code spec.containers[name="dns"].colour} */
    public record Dropped(Manifest manifest, List<String> fields) {}

    private UnknownFields() {}

    /**
     * Empty when the message names no field of the manifest. A server names only one unknown field of each object at a
     * time, so send and drop until it accepts or this is empty. The manifest shrinks each time, so that loop ends.
     */
    public static Optional<Dropped> drop(Manifest manifest, String serverMessage) {
        List<String> paths = new ArrayList<>();
        UNDECLARED.matcher(serverMessage).results().forEach(match -> paths.add(match.group(1)));
        UNKNOWN.matcher(serverMessage).results().forEach(match -> paths.add("." + match.group(1)));
        if (paths.isEmpty()) {
            return Optional.empty();
        }
        ObjectNode tree = manifest.expanded();
        List<String> removed = new ArrayList<>();
        for (String path : paths) {
            if (remove(tree, path)) {
                removed.add(path.substring(1));
            }
        }
        return removed.isEmpty()
                ? Optional.empty()
                : Optional.of(new Dropped(new Manifest(manifest.place(), tree), List.copyOf(removed)));
    }

    private static boolean remove(JsonNode node, String path) {
        if (node instanceof ObjectNode object && path.startsWith(".")) {
            return removeFromObject(object, path.substring(1));
        }
        if (!node.isArray()) {
            return false;
        }
        Matcher index = INDEX.matcher(path);
        return index.lookingAt()
                ? remove(node.path(Integer.parseInt(index.group(1))), path.substring(index.end()))
                : removeFromKeyedItems(node, path);
    }

    private static boolean removeFromObject(ObjectNode object, String path) {
        if (object.remove(path) != null) {
            return true;
        }
        for (String name : object.propertyNames()) {
            if (path.startsWith(name) && remove(object.path(name), path.substring(name.length()))) {
                return true;
            }
        }
        return false;
    }

    private static boolean removeFromKeyedItems(JsonNode list, String path) {
        List<MatchResult> key = new ArrayList<>();
        Matcher field = KEY_FIELD.matcher(path);
        while (field.lookingAt()) {
            key.add(field.toMatchResult());
            field.region(field.end(), path.length());
        }
        if (key.isEmpty() || !path.startsWith("]", key.getLast().end())) {
            return false;
        }
        boolean removed = false;
        for (JsonNode item : list) {
            if (key.stream().allMatch(part -> matches(item, part))) {
                removed |= remove(item, path.substring(key.getLast().end() + 1));
            }
        }
        return removed;
    }

    /** A key field that the item lacks matches, because the server shows its default. */
    private static boolean matches(JsonNode item, MatchResult keyField) {
        JsonNode value = item.path(keyField.group(1));
        String quoted = keyField.group(2);
        if (value.isMissingNode() || value.isNull()) {
            return true;
        }
        return quoted == null
                ? value.toString().equals(keyField.group(3))
                : value.isString() && value.stringValue().equals(quoted.replaceAll("\\\\(.)", "$1"));
    }
}
