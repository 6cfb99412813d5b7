package dev.lading.payload;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes minor release. */
public record KubeVersion(int major, int minor) implements Comparable<KubeVersion> {
    private static final Pattern FORM = Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})(?:[.+-].*)?");

    /**
     * Takes {@code 1.34} or a server's {@code v1.34.3-gke.1}.
     *
     * @throws IllegalArgumentException for anything else
     */
    public static KubeVersion parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a Kubernetes version such as 1.34");
        }
        return new KubeVersion(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    @Override
    public int compareTo(KubeVersion other) {
        return major != other.major ? Integer.compare(major, other.major) : Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
