package dev.lading.payload;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * A mistake, or something doubtful, in a payload. It never quotes a Secret's value.
 *
 * @param rule a stable kebab-case name
 * @param place the line of the field once a {@link FieldLocator} has found it, and until then that of the object
 * @param objectLine where the object that holds the field starts
 * @param field a path such as {@code spec.ports[0].targetPort}; empty when the finding is not about one field
 * @param fix what to do; empty when the message says it all
 */
public record Finding(
        Severity severity, String rule, Place place, int objectLine, String field, String message, String fix) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069]");

    public enum Severity {
        ERROR,
        WARNING
    }

    public static Finding error(String rule, Place place, String field, String message, String fix) {
        return new Finding(Severity.ERROR, rule, place, place.line(), field, message, fix);
    }

    public static Finding warning(String rule, Place place, String field, String message, String fix) {
        return new Finding(Severity.WARNING, rule, place, place.line(), field, message, fix);
    }

    public Finding atLine(int line) {
        return new Finding(severity, rule, new Place(place.file(), line), objectLine, field, message, fix);
    }

    public boolean blocks() {
        return severity == Severity.ERROR;
    }

    /** One line. Control characters from the payload are spelt out, so that a terminal does not obey them. */
    @Override
    public String toString() {
        String line =
                place + ": " + (field.isEmpty() ? "" : field + ": ") + message + (fix.isEmpty() ? "" : ". " + fix);
        return CONTROL.matcher(line)
                .replaceAll(c -> "\\\\u" + HexFormat.of().toHexDigits(c.group().charAt(0)));
    }
}
