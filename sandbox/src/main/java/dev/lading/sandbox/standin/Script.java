package dev.lading.sandbox.standin;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the {@code sandbox.lading.dev/*} annotations ask of the stand-in.
 *
 * @param message replaces a failure's usual wording; empty to keep it
 * @param denial what the Pod's admission webhooks say as they refuse; empty when they allow
 */
public record Script(
        Duration delay,
        Failure failure,
        int exitCode,
        String message,
        String denial,
        boolean requireSecrets,
        boolean ignored) {

    private static final String PREFIX = "sandbox.lading.dev/";
    private static final List<String> NAMES =
            List.of("delay", "fail", "exit-code", "message", "deny", "require-secrets", "ignore");
    private static final Pattern DELAY = Pattern.compile("(\\d{1,7}(?:\\.\\d{1,3})?)(ms|s|m|h)");
    private static final Map<String, Integer> MILLIS = Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

    /** The last two are for ClusterOperators, the others for Pods. */
    public enum Failure {
        NONE,
        IMAGE_PULL,
        CRASH_LOOP,
        JOB,
        MOUNT,
        MISSING_SECRET,
        UNSCHEDULABLE,
        DEGRADED,
        UNAVAILABLE;

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Reads values keyed by annotation name without the prefix, and names the one that is wrong. */
    public static Script parse(Map<String, String> values) {
        for (String name : values.keySet()) {
            if (!NAMES.contains(name)) {
                throw new IllegalArgumentException(PREFIX + name + " is not one of " + NAMES);
            }
        }
        return new Script(
                delay(values.getOrDefault("delay", "0s")),
                failure(values.getOrDefault("fail", "none")),
                Integer.parseInt(matching(values, "exit-code", "1", "[1-9]\\d{0,2}", "a positive exit code")),
                values.getOrDefault("message", ""),
                values.getOrDefault("deny", ""),
                flag(values, "require-secrets"),
                flag(values, "ignore"));
    }

    static Script of(Resource object, Map<String, String> defaults) {
        var values = new HashMap<>(defaults);
        object.annotations().forEachEntry((key, value) -> {
            if (key.startsWith(PREFIX)) {
                values.put(key.substring(PREFIX.length()), value.asString(""));
            }
        });
        return parse(values);
    }

    String messageOr(String usual) {
        return message.isEmpty() ? usual : message;
    }

    private static Duration delay(String text) {
        Matcher delay = DELAY.matcher(text);
        if (!delay.matches()) {
            throw wrong("delay", text, "a duration such as 500ms or 2s");
        }
        return Duration.ofMillis(
                Math.round(Double.parseDouble(delay.group(1)) * MILLIS.getOrDefault(delay.group(2), 1)));
    }

    private static Failure failure(String text) {
        List<String> words = Arrays.stream(Failure.values()).map(Failure::word).toList();
        if (!words.contains(text)) {
            throw wrong("fail", text, "one of " + words);
        }
        return Failure.values()[words.indexOf(text)];
    }

    private static boolean flag(Map<String, String> values, String name) {
        return Boolean.parseBoolean(matching(values, name, "false", "true|false", "true or false"));
    }

    private static String matching(
            Map<String, String> values, String name, String otherwise, String regex, String expected) {
        String text = values.getOrDefault(name, otherwise);
        if (!text.matches(regex)) {
            throw wrong(name, text, expected);
        }
        return text;
    }

    private static IllegalArgumentException wrong(String name, String text, String expected) {
        return new IllegalArgumentException(PREFIX + name + " is \"" + text + "\", not " + expected);
    }
}
