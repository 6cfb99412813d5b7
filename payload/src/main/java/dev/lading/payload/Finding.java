package dev.lading.payload;

/**
 * A mistake, or something doubtful, in a payload. It never quotes a Secret's value.
 *
 * @param rule a stable kebab-case name
 * @param field a path such as {@code spec.ports[0].targetPort}; empty when the finding is not about one field
 * @param fix what to do; empty when the message says it all
 */
public record Finding(Severity severity, String rule, Place place, String field, String message, String fix) {
    public enum Severity {
        ERROR,
        WARNING
    }

    public static Finding error(String rule, Place place, String field, String message, String fix) {
        return new Finding(Severity.ERROR, rule, place, field, message, fix);
    }

    public static Finding warning(String rule, Place place, String field, String message, String fix) {
        return new Finding(Severity.WARNING, rule, place, field, message, fix);
    }

    public boolean blocks() {
        return severity == Severity.ERROR;
    }

    @Override
    public String toString() {
        return place + ": " + (field.isEmpty() ? "" : field + ": ") + message + (fix.isEmpty() ? "" : ". " + fix);
    }
}
