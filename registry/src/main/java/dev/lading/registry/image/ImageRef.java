package dev.lading.registry.image;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An image's name. It always says its registry, so that a slip cannot publish to, or install from, a public one.
 *
 * @param tag empty when there is a digest
 * @param digest empty until the tag is resolved
 */
public record ImageRef(String registry, String repository, String tag, String digest) {
    public static final String SCHEME = "oci://";

    private static final int MAX_LENGTH = 512;
    private static final String PART = "[a-z0-9][a-z0-9._-]*";
    private static final Pattern FORM = Pattern.compile("(localhost|[\\w-]+(?:\\.[\\w-]+)+|[\\w.-]+(?=:))(:\\d{1,5})?/("
            + PART + "(?:/" + PART + ")*)(?::(\\w[\\w.-]{0,127}))?(?:@(" + Digests.FORM + "))?");

    /** Reads {@code [oci://]HOST[:PORT]/NAME[:TAG][@sha256:HEX]}. A digest wins over a tag, and no tag means latest. */
    public static Optional<ImageRef> parse(String text) {
        Matcher parts = FORM.matcher(text.startsWith(SCHEME) ? text.substring(SCHEME.length()) : text);
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return Optional.empty();
        }
        String registry = parts.group(1) + Objects.requireNonNullElse(parts.group(2), "");
        var tagged = new ImageRef(registry, parts.group(3), Objects.requireNonNullElse(parts.group(4), "latest"), "");
        return Optional.of(parts.group(5) == null ? tagged : tagged.at(parts.group(5)));
    }

    /** Whether two names are equal, or pin one digest, as a mirror's copy does. */
    public static boolean sameContent(String one, String other) {
        return one.substring(one.indexOf('@') + 1).equals(other.substring(other.indexOf('@') + 1));
    }

    public ImageRef at(String pinned) {
        return new ImageRef(registry, repository, "", pinned);
    }

    public boolean isPinned() {
        return !digest.isEmpty();
    }

    @Override
    public String toString() {
        return registry + "/" + repository + (isPinned() ? "@" + digest : ":" + tag);
    }
}
