package dev.lading.payload;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A strict semantic version. Build metadata is kept for display and plays no part in the order. */
public record SemVer(long major, long minor, long patch, List<String> preRelease, String build)
        implements Comparable<SemVer> {
    private static final int MAX_LENGTH = 256;
    private static final String NUMBER = "(0|[1-9]\\d{0,17})";
    private static final String IDENTIFIERS = "([0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*)";
    private static final Pattern FORM = Pattern.compile(
            NUMBER + "\\." + NUMBER + "\\." + NUMBER + "(?:-" + IDENTIFIERS + ")?(?:\\+" + IDENTIFIERS + ")?");
    private static final Comparator<SemVer> ORDER = Comparator.comparingLong(SemVer::major)
            .thenComparingLong(SemVer::minor)
            .thenComparingLong(SemVer::patch)
            .thenComparing(version -> version.preRelease.isEmpty())
            .thenComparing(
                    version -> version.preRelease.toArray(String[]::new),
                    (a, b) -> Arrays.compare(a, b, SemVer::compareIdentifiers));

    public static Optional<SemVer> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return Optional.empty();
        }
        List<String> preRelease =
                parts.group(4) == null ? List.of() : List.of(parts.group(4).split("\\.", -1));
        if (preRelease.stream().anyMatch(part -> numeric(part) && part.length() > 1 && part.startsWith("0"))) {
            return Optional.empty();
        }
        return Optional.of(new SemVer(
                Long.parseLong(parts.group(1)),
                Long.parseLong(parts.group(2)),
                Long.parseLong(parts.group(3)),
                preRelease,
                Objects.requireNonNullElse(parts.group(5), "")));
    }

    @Override
    public int compareTo(SemVer other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch
                + (preRelease.isEmpty() ? "" : "-" + String.join(".", preRelease))
                + (build.isEmpty() ? "" : "+" + build);
    }

    private static int compareIdentifiers(String a, String b) {
        if (numeric(a) != numeric(b)) {
            return numeric(a) ? -1 : 1;
        }
        return numeric(a) ? new BigInteger(a).compareTo(new BigInteger(b)) : a.compareTo(b);
    }

    private static boolean numeric(String identifier) {
        return identifier.chars().allMatch(Character::isDigit);
    }
}
