package dev.lading.applier.secrecy;

import dev.lading.payload.Json;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Collects every text in which the values of some Secrets could be printed. */
final class SecretForms {
    private static final Set<String> KEYWORDS = Set.of("true", "false", "True", "False", "null");

    /** Lines that give a file its shape and hold nothing: PEM armour, and a key whose value follows. */
    private static final Pattern STRUCTURE = Pattern.compile("-----[A-Z ]+-----|(- )?\"?[A-Za-z_]+\"?:( [\\[{|])?");

    private final Set<String> known = new HashSet<>(KEYWORDS);
    private final Set<String> forms = new HashSet<>();

    private SecretForms() {}

    static Set<String> of(Collection<JsonNode> secrets, Collection<String> publicNames) {
        SecretForms collector = new SecretForms();
        collector.known.addAll(publicNames);
        for (JsonNode secret : secrets) {
            collector.known.add(Json.text(secret, "/metadata/name"));
            collector.known.add(Json.text(secret, "/metadata/namespace"));
            collector.known.addAll(Json.textMap(secret, "/metadata/labels").values());
        }
        for (JsonNode secret : secrets) {
            collector.addLeaves(secret.path("data"), true);
            collector.addLeaves(secret.path("stringData"), false);
        }
        return collector.forms;
    }

    private void addLeaves(JsonNode node, boolean encoded) {
        if (node.isContainer()) {
            node.values().forEach(child -> addLeaves(child, encoded));
        } else if (!node.isMissingNode() && !node.isNull()) {
            String text = node.asString("");
            addValue(text.getBytes(StandardCharsets.UTF_8), !encoded);
            if (encoded && node.isString()) {
                decode(text).ifPresent(bytes -> addValue(bytes, true));
            }
        }
    }

    /** Empty for a value that was put in {@code data} unencoded, which is then known as it stands. */
    private static Optional<byte[]> decode(String base64) {
        try {
            return Optional.of(
                    Base64.getDecoder().decode(base64.replace("\n", "").replace("\r", "")));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    private void addValue(byte[] bytes, boolean alsoEncoded) {
        if (alsoEncoded) {
            forms.add(Base64.getEncoder().encodeToString(bytes));
            forms.add(Base64.getEncoder().withoutPadding().encodeToString(bytes));
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (known.contains(text.strip())) {
            return;
        }
        addText(text.strip());
        addQuoted(Quoting.go(bytes));
        if (text.indexOf('\n') >= 0) {
            text.lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= Ambiguity.SHORTEST_WORD && !known.contains(line))
                    .filter(line -> !STRUCTURE.matcher(line).matches())
                    .forEach(this::addText);
        }
    }

    private void addText(String text) {
        forms.add(text);
        if (Quoting.needsEscapes(text)) {
            addQuoted(Quoting.json(text));
            addQuoted(Quoting.goJson(text));
            addQuoted(Quoting.go(text.getBytes(StandardCharsets.UTF_8)));
        }
    }

    /** A message that quotes a value is often quoted in its turn. */
    private void addQuoted(String quoted) {
        forms.add(quoted);
        forms.add(quoted.replace("\\", "\\\\").replace("\"", "\\\""));
    }
}
