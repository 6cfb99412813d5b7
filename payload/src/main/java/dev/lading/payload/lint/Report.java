package dev.lading.payload.lint;

import dev.lading.payload.Finding;
import dev.lading.payload.Place;
import java.util.function.Consumer;

/** Takes the findings about one manifest. */
record Report(Place place, Consumer<Finding> findings) {
    void error(String rule, String field, String message, String fix) {
        findings.accept(Finding.error(rule, place, field, message, fix));
    }

    void warning(String rule, String field, String message, String fix) {
        findings.accept(Finding.warning(rule, place, field, message, fix));
    }
}
