package dev.lading.payload;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One entry of {@code lading.dev/depends-on}.
 *
 * @param group empty when not written, which matches any group
 * @param namespace empty when not written, which means the dependant's namespace or cluster scope
 */
public record Reference(String kind, String group, String namespace, String name) {
    private static final Pattern FORM =
            Pattern.compile("([A-Za-z][\\w-]*)(?:\\.([\\w.-]+))?/(?:([\\w-]+)/)?([^/\\s]+)");

    /** @throws IllegalArgumentException when the text is not a reference */
    public static Reference parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not Kind/name or Kind/namespace/name");
        }
        return new Reference(
                parts.group(1),
                Objects.requireNonNullElse(parts.group(2), ""),
                Objects.requireNonNullElse(parts.group(3), ""),
                parts.group(4));
    }

    @Override
    public String toString() {
        return new GroupKind(group, kind) + "/" + (namespace.isEmpty() ? name : namespace + "/" + name);
    }
}
