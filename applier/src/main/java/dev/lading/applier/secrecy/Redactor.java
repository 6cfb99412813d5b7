package dev.lading.applier.secrecy;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Masks the values of known Secrets in text, in the forms that servers and parsers print them. Redact before
 * clipping: half a value is not recognised.
 *
 * <p>So that the cause stays readable, a value that could be an ordinary word is masked only where it stands alone,
 * and one that the cluster shows anyway, such as a name, is not masked in its plain form.
 */
public final class Redactor {
    public static final String MASK = "***";

    /** Go's {@code %v} and {@code %#v} of a byte slice, and Java's of a byte array. */
    private static final Pattern BYTE_LIST = Pattern.compile("\\[-?\\d[-\\d, ]*+]|\\{0x[\\da-fx, ]*+}");

    private static final Pattern BYTE = Pattern.compile("0x([\\da-f]{1,2})|-?\\d{1,3}");

    private final Needles needles;

    private Redactor(Needles needles) {
        this.needles = needles;
    }

    public static Redactor none() {
        return of(List.of(), Set.of());
    }

    /** Leaves {@code publicNames} readable: pass the names, namespaces and version of the payload. */
    public static Redactor of(Collection<JsonNode> secrets, Collection<String> publicNames) {
        return new Redactor(new Needles(SecretForms.of(secrets, publicNames)));
    }

    public String redact(String text) {
        if (needles.isEmpty()) {
            return text;
        }
        return maskNeedles(BYTE_LIST.matcher(text).replaceAll(list -> spellsSecret(list.group()) ? MASK : "$0"));
    }

    private boolean spellsSecret(String byteList) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BYTE.matcher(byteList)
                .results()
                .forEach(item -> bytes.write(
                        item.group(1) == null ? Integer.parseInt(item.group()) : Integer.parseInt(item.group(1), 16)));
        // A single number in brackets is an index in a field path.
        if (bytes.size() < 2) {
            return false;
        }
        String spelled = bytes.toString(StandardCharsets.UTF_8);
        return needles.contains(Base64.getEncoder().encodeToString(bytes.toByteArray()))
                || !maskNeedles(spelled).equals(spelled);
    }

    private String maskNeedles(String text) {
        StringBuilder result = new StringBuilder(text.length());
        int maskedUntil = 0;
        for (int at = 0; at < text.length(); at++) {
            int end = needles.matchEnd(text, at);
            if (at >= maskedUntil) {
                if (end > at) {
                    result.append(MASK);
                } else {
                    result.append(text.charAt(at));
                }
            }
            maskedUntil = Math.max(maskedUntil, end);
        }
        return result.toString();
    }
}
