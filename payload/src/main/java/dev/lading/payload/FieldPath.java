package dev.lading.payload;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A way into a tree: {@code spec.containers[name=app].image}, {@code spec.ports[0]}, {@code webhooks[*].clientConfig}
 * or {@code metadata.annotations["a.b/c"]}.
 */
public final class FieldPath {
    private static final int MAX_STEPS = 64;
    private static final String PLAIN_NAME = "[^\\s.,=\\[\\]\"'*{}$]+";
    private static final Pattern PLAIN = Pattern.compile(PLAIN_NAME);
    private static final Pattern STEP = Pattern.compile("(?:^|\\.)(?<name>" + PLAIN_NAME + ")"
            + "|\\[(?:(?<quoted>\"[^\"]*\"|'[^']*')|(?<index>\\d{1,9})|\\*"
            + "|(?<key>" + PLAIN_NAME + ")=(?<value>\"[^\"]*\"|'[^']*'|[^\\]\"'=]+))]");

    private sealed interface Step {}

    private record Name(String name) implements Step {}

    private record Index(int index) implements Step {}

    private record Where(String key, String value) implements Step {}

    private record Every() implements Step {}

    private final String text;
    private final List<Step> steps;

    private FieldPath(String text, List<Step> steps) {
        this.text = text;
        this.steps = steps;
    }

    /** @throws IllegalArgumentException when the text is not a path */
    public static FieldPath parse(String written) {
        String text = written.strip();
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text).useAnchoringBounds(false);
        do {
            if (!step.lookingAt() || steps.size() == MAX_STEPS) {
                throw new IllegalArgumentException(
                        "\"" + text + "\" is not a field path such as spec.template.spec.containers[name=app].image");
            }
            steps.add(step(step));
            step.region(step.end(), text.length());
        } while (step.regionStart() < text.length());
        return new FieldPath(text, List.copyOf(steps));
    }

    /** The text of the path to a field of the object at {@code parent}. */
    public static String child(String parent, String name) {
        if (!PLAIN.matcher(name).matches()) {
            return parent + "[\"" + name + "\"]";
        }
        return parent.isEmpty() ? name : parent + "." + name;
    }

    /** The values that the path reaches. */
    public List<JsonNode> find(JsonNode root) {
        return find(root, steps);
    }

    /** Removes what the path reaches. */
    public void remove(JsonNode root) {
        Step last = steps.getLast();
        for (JsonNode parent : find(root, steps.subList(0, steps.size() - 1))) {
            if (last instanceof Name(String name) && parent instanceof ObjectNode object) {
                object.remove(name);
            } else if (parent instanceof ArrayNode array) {
                positions(array, last).reversed().forEach(position -> array.remove(position.intValue()));
            }
        }
    }

    /**
     * Sets in {@code to} the values that {@code from} has at this path. Missing objects on the way are made; a missing
     * list item is added only when the path ends at it. Under {@code [*]}, items pair up by name if they have one.
     */
    public void copy(JsonNode from, JsonNode to) {
        copy(from, to, steps);
    }

    private static void copy(JsonNode from, JsonNode to, List<Step> path) {
        Step step = path.getFirst();
        List<Step> rest = path.subList(1, path.size());
        if (step instanceof Name(String name) && from.has(name) && to instanceof ObjectNode object) {
            JsonNode source = from.path(name);
            if (rest.isEmpty()) {
                object.set(name, source.deepCopy());
            } else if (object.hasNonNull(name)) {
                copy(source, object.path(name), rest);
            } else {
                JsonNode made = source.isArray() ? object.arrayNode() : object.objectNode();
                copy(source, made, rest);
                if (!made.isEmpty()) {
                    object.set(name, made);
                }
            }
        } else if (from instanceof ArrayNode sources && to instanceof ArrayNode targets) {
            for (int position : positions(sources, step)) {
                JsonNode source = sources.path(position);
                List<Integer> partners = positions(targets, partner(step, source, position));
                if (partners.isEmpty()) {
                    if (rest.isEmpty()) {
                        targets.add(source.deepCopy());
                    }
                } else if (rest.isEmpty()) {
                    targets.set(partners.getFirst(), source.deepCopy());
                } else {
                    copy(source, targets.path(partners.getFirst()), rest);
                }
            }
        }
    }

    private static Step partner(Step step, JsonNode item, int position) {
        if (!(step instanceof Every)) {
            return step;
        }
        return item.path("name").isString() ? new Where("name", Json.text(item, "/name")) : new Index(position);
    }

    private static List<JsonNode> find(JsonNode root, List<Step> path) {
        List<JsonNode> reached = List.of(root);
        for (Step step : path) {
            List<JsonNode> next = new ArrayList<>();
            for (JsonNode node : reached) {
                if (step instanceof Name(String name) && node.has(name)) {
                    next.add(node.path(name));
                } else if (node instanceof ArrayNode array) {
                    positions(array, step).forEach(position -> next.add(array.path(position)));
                }
            }
            reached = next;
        }
        return reached;
    }

    private static List<Integer> positions(ArrayNode array, Step step) {
        IntStream all = IntStream.range(0, array.size());
        return switch (step) {
            case Name _ -> List.of();
            case Index(int index) -> index < array.size() ? List.of(index) : List.of();
            case Every _ -> all.boxed().toList();
            case Where(String key, String value) ->
                all.filter(i -> array.path(i).path(key).asString("").equals(value))
                        .boxed()
                        .toList();
        };
    }

    private static Step step(Matcher match) {
        if (match.group("name") != null) {
            return new Name(match.group("name"));
        }
        if (match.group("quoted") != null) {
            return new Name(unquote(match.group("quoted")));
        }
        if (match.group("index") != null) {
            return new Index(Integer.parseInt(match.group("index")));
        }
        return match.group("key") == null ? new Every() : new Where(match.group("key"), unquote(match.group("value")));
    }

    static String unquote(String text) {
        boolean quoted = text.length() > 1 && "\"'".indexOf(text.charAt(0)) >= 0 && text.endsWith(text.substring(0, 1));
        return quoted ? text.substring(1, text.length() - 1) : text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldPath path && steps.equals(path.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
