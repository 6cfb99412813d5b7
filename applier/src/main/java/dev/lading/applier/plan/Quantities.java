package dev.lading.applier.plan;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Amounts such as {@code 0.5} and {@code 1024Mi}, which the server stores as {@code 500m} and {@code 1Gi}. */
final class Quantities {
    private static final Set<String> HOLDERS = Set.of("requests", "limits", "hard", "capacity");
    private static final Pattern FORM = Pattern.compile(
            "(\\+?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:[eE][+-]?\\d{1,2})?)(?:([KMGTPE])i|([numkMGTPE]))?");
    private static final String BINARY = " KMGTPE";
    private static final String DECIMAL = "num kMGTPE";

    private Quantities() {}

    static Optional<BigDecimal> parse(JsonNode quantity) {
        Matcher parts = FORM.matcher(quantity.isValueNode() ? quantity.asString("") : "");
        if (!parts.matches()) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(parts.group(1));
        if (parts.group(2) != null) {
            return Optional.of(number.multiply(BigDecimal.valueOf(1024).pow(BINARY.indexOf(parts.group(2)))));
        }
        return Optional.of(
                parts.group(3) == null
                        ? number
                        : number.scaleByPowerOfTen(3 * (DECIMAL.indexOf(parts.group(3)) - DECIMAL.indexOf(' '))));
    }

    /** Rewrites each amount of a built-in kind's manifest that equals the live one as the server writes it. */
    static void respell(JsonNode manifest, JsonNode live) {
        if (manifest.isArray()) {
            IntStream.range(0, manifest.size()).forEach(index -> respell(manifest.path(index), live.path(index)));
        }
        manifest.properties().forEach(field -> {
            JsonNode stored = live.path(field.getKey());
            if (HOLDERS.contains(field.getKey()) && field.getValue() instanceof ObjectNode amounts) {
                amounts.properties().stream()
                        .filter(amount -> areEqual(amount.getValue(), stored.path(amount.getKey())))
                        .forEach(amount -> amount.setValue(stored.path(amount.getKey())));
            } else {
                respell(field.getValue(), stored);
            }
        });
    }

    private static boolean areEqual(JsonNode one, JsonNode other) {
        return parse(one)
                .flatMap(first -> parse(other).filter(second -> first.compareTo(second) == 0))
                .isPresent();
    }
}
