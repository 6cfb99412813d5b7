package dev.lading.applier.secrecy;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lading.applier.fixtures.RawApi;
import dev.lading.sandbox.Sandbox;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RedactorTest {
    private static ObjectNode secret(String... values) {
        ObjectNode secret =
                json("{apiVersion: 'v1', kind: 'Secret', metadata: {name: 'grafana', namespace: 'monitoring'}}");
        IntStream.range(0, values.length)
                .forEach(i -> secret.withObjectProperty("data").put("k" + i, base64(values[i])));
        return secret;
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static Redactor of(String... values) {
        return Redactor.of(List.of(secret(values)), Set.of());
    }

    @Test
    void everyPrintedFormIsMasked() {
        String value = "p<\"4\\s\u001Bé";
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        List<String> forms = List.of(
                value,
                base64(value),
                "p<\\\"4\\\\s\\u001Bé",
                "p\\u003c\\\"4\\\\s\\u001bé",
                "p<\\\"4\\\\s\\x1bé",
                "p<\\\\\\\"4\\\\\\\\s\\\\x1bé",
                "[112 60 34 52 92 115 27 195 169]",
                Arrays.toString(bytes),
                "{" + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(bytes) + "}");
        assertThat(forms)
                .allSatisfy(form -> assertThat(of(value).redact("bad value " + form + " here"))
                        .isEqualTo("bad value *** here"));
    }

    @Test
    void eachLineOfAFileIsMaskedButNotItsStructure() {
        Redactor redactor = of("-----BEGIN KEY-----\nMIIEvQIBADANBg\n  kqhkiG9w0BAQEF\n-----END KEY-----\n");
        assertThat(redactor.redact("after -----BEGIN KEY----- at kqhkiG9w0BAQEF"))
                .isEqualTo("after -----BEGIN KEY----- at ***");
    }

    @Test
    void commonValuesLeaveTheCauseReadable() {
        Redactor redactor =
                Redactor.of(List.of(secret("true", "admin", "1", "grafana", "", "resolver")), Set.of("resolver"));
        String cause =
                "Deployment monitoring/grafana: 1 of 3, cluster-admin or an administrator must set ports[1] to \"true\" on resolver";
        assertThat(redactor.redact(cause)).isEqualTo(cause);
        assertThat(redactor.redact("login admin: Invalid value: \"1\"")).isEqualTo("login ***: Invalid value: \"***\"");
    }

    @Test
    void overlappingValuesLeaveNoRest() {
        assertThat(of("abc123def456", "def456ghi789", "abc123def456-x").redact("<abc123def456ghi789>"))
                .isEqualTo("<***>");
    }

    @Test
    void findsEachOfThousandsOfValuesWithACommonPrefix() {
        Random random = new Random(7);
        List<String> values = Stream.generate(
                        () -> "eyJhbGciOi" + Long.toHexString(random.nextLong() >>> random.nextInt(50)))
                .limit(5000)
                .toList();
        Redactor redactor =
                Redactor.of(values.stream().<JsonNode>map(RedactorTest::secret).toList(), Set.of());
        assertThat(redactor.redact(String.join(" eyJhbGciOiz ", values)))
                .isEqualTo(String.join(" eyJhbGciOiz ", Collections.nCopies(5000, "***")));
    }

    @Test
    void theServersErrorForAnIntegerValueLosesOnlyTheValue() {
        ObjectNode secret = json(
                "{apiVersion: 'v1', kind: 'Secret', metadata: {name: 's'}, stringData: {pin: 918273, word: 'MARKER-1'}}");
        String message = catchThrowable(() ->
                        new RawApi(Sandbox.shared()).apply("/api/v1/namespaces/default/secrets/s", "test", secret))
                .getMessage();
        assertThat(message).contains("918273");
        assertThat(Redactor.of(List.of(secret), Set.of()).redact(message))
                .doesNotContain("918273", "MARKER-1")
                .contains("stringData.pin", "expected string");
    }
}
