package dev.lading.applier.connect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A cluster, user or context, with the file that its relative paths start from. */
record Entry(String label, JsonNode fields, Path file) {
    /** A field's text; empty when absent. */
    String text(String field) {
        JsonNode value = fields.path(field);
        if (!value.isString() && !value.isNull() && !value.isMissingNode()) {
            throw problem(field + " must be a string");
        }
        return value.stringValue("");
    }

    boolean flag(String field) {
        JsonNode value = fields.path(field);
        if (!value.isBoolean() && !value.isNull() && !value.isMissingNode()) {
            throw problem(field + " must be true or false");
        }
        return value.booleanValue(false);
    }

    Path path(String field) {
        return file.toAbsolutePath().resolveSibling(text(field));
    }

    /** The content of a setting that is given either as a file or, under {@code FIELD-data}, in base64. */
    Optional<byte[]> material(String field) {
        String data = text(field + "-data");
        if (text(field).isEmpty()) {
            try {
                return data.isEmpty()
                        ? Optional.empty()
                        : Optional.of(Base64.getDecoder()
                                .decode(data.replace("\n", "").replace("\r", "")));
            } catch (IllegalArgumentException _) {
                throw problem(field + "-data is not base64");
            }
        }
        if (!data.isEmpty()) {
            throw problem("give " + field + " or " + field + "-data, not both");
        }
        try {
            return Optional.of(Files.readAllBytes(path(field)));
        } catch (IOException _) {
            throw problem("cannot read " + field + " " + path(field));
        }
    }

    ConnectionException problem(String what) {
        return new ConnectionException(this + ": " + what);
    }

    @Override
    public String toString() {
        return label + " in " + file;
    }
}
