package dev.lading.payload;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a manifest's {@link Annotations} ask for. */
public record Directives(
        List<Reference> dependsOn,
        @Nullable ReadyRule readyWhen,
        @Nullable ReadyRule instancesReadyWhen,
        boolean waits,
        @Nullable Duration timeout,
        List<FieldPath> ignoreFields,
        boolean recreate,
        boolean keep,
        boolean createOnly,
        boolean delete) {

    /** @throws PayloadException with every annotation whose value is bad */
    public static Directives of(Manifest manifest) {
        List<Finding> errors = new ArrayList<>();
        Directives directives = of(manifest, errors::add);
        if (!errors.isEmpty()) {
            throw new PayloadException(errors);
        }
        return directives;
    }

    public Directives withReadyWhen(ReadyRule rule) {
        return new Directives(
                dependsOn, rule, instancesReadyWhen, waits, timeout, ignoreFields, recreate, keep, createOnly, delete);
    }

    public Directives withIgnoreFields(List<FieldPath> paths) {
        return new Directives(
                dependsOn, readyWhen, instancesReadyWhen, waits, timeout, paths, recreate, keep, createOnly, delete);
    }

    /** Reports each bad value and reads it as absent. */
    public static Directives of(Manifest manifest, Consumer<Finding> errors) {
        Values values = new Values(manifest, errors);
        values.parse(Annotations.RUN_LEVEL, Directives::level);
        return new Directives(
                values.list(Annotations.DEPENDS_ON, Reference::parse),
                values.parse(Annotations.READY_WHEN, ReadyRule::parse).orElse(null),
                values.parse(Annotations.INSTANCES_READY_WHEN, ReadyRule::parse).orElse(null),
                values.parse(Annotations.WAIT, Directives::flag).orElse(true),
                values.parse(Annotations.TIMEOUT, Directives::limit).orElse(null),
                values.list(Annotations.IGNORE_FIELDS, FieldPath::parse),
                values.parse(Annotations.RECREATE, Directives::flag).orElse(false),
                values.parse(Annotations.KEEP, Directives::flag).orElse(false),
                values.parse(Annotations.CREATE_ONLY, Directives::flag).orElse(false),
                values.parse(Annotations.DELETE, Directives::onlyTrue).orElse(false));
    }

    private record Values(Manifest manifest, Consumer<Finding> errors) {
        <T> Optional<T> parse(String key, Function<String, T> parser) {
            JsonNode value =
                    manifest.tree().path("metadata").path("annotations").path(key);
            if (!value.isString()) {
                return Optional.empty(); // Lint refuses every annotation that is not a string.
            }
            try {
                return Optional.of(parser.apply(value.stringValue().strip()));
            } catch (IllegalArgumentException e) {
                String field = FieldPath.child("metadata.annotations", key);
                errors.accept(
                        Finding.error("annotation-value", manifest.place(), field, String.valueOf(e.getMessage()), ""));
                return Optional.empty();
            }
        }

        <T> List<T> list(String key, Function<String, T> parser) {
            return parse(key, text -> split(text, ",\n").stream().map(parser).toList())
                    .orElse(List.of());
        }
    }

    /** The non-blank parts between separators that stand outside brackets. */
    static List<String> split(String text, String separators) {
        List<String> parts = new ArrayList<>();
        boolean bracketed = false;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            bracketed = c == '[' || (bracketed && c != ']');
            if (!bracketed && separators.indexOf(c) >= 0) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts.stream().map(String::strip).filter(part -> !part.isEmpty()).toList();
    }

    private static String level(String text) {
        if (!Slot.isLevel(text)) {
            throw new IllegalArgumentException("\"" + text + "\" is not a run level, a whole number such as \"20\"");
        }
        return text;
    }

    private static Duration limit(String text) {
        Duration limit = Durations.parse(text);
        if (limit.isZero()) {
            throw new IllegalArgumentException(
                    "a timeout must be above zero; to skip the wait, set " + Annotations.WAIT + ": \"false\"");
        }
        return limit;
    }

    private static boolean flag(String text) {
        if (!text.equals("true") && !text.equals("false")) {
            throw new IllegalArgumentException("\"" + text + "\" is neither \"true\" nor \"false\"");
        }
        return text.equals("true");
    }

    private static boolean onlyTrue(String text) {
        if (!text.equals("true")) {
            throw new IllegalArgumentException("the only value is \"true\"; to keep the object, remove the annotation");
        }
        return true;
    }
}
