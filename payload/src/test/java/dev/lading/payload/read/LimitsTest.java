package dev.lading.payload.read;

import static dev.lading.payload.Fixtures.HEAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Fixtures;
import dev.lading.payload.Limits;
import dev.lading.payload.PayloadException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    @Test
    void readsADocumentOfSeveralMegabytes() {
        String text = "x".repeat(5 << 20);
        assertThat(Fixtures.fields("a: " + text).path("a").stringValue()).hasSameSizeAs(text);
    }

    @Test
    void refusesDeepNesting() {
        assertRefused(HEAD + "a: " + "[".repeat(100_000), "200 levels");
        assertRefused("{\"a\":".repeat(100_000), "200 levels");
        String half = "[".repeat(150) + "%s" + "]".repeat(150);
        assertRefused(HEAD + "a: &a " + half.formatted("1") + "\nb: " + half.formatted("*a"), "200 levels");
    }

    @Test
    void refusesAliasesThatMultiply() {
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> "a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i + 1, i))
                .collect(Collectors.joining());
        assertRefused(HEAD + "a0: &a0 x\n" + doubling, "100,000 values");
        assertRefused(HEAD + "a: &a " + "x".repeat(1 << 16) + "\nb: [" + "*a,".repeat(200) + "]", "8 MiB");
    }

    @Test
    void refusesTooManyObjectsOrValues() {
        assertRefused(
                "{\"apiVersion\":\"v1\",\"kind\":\"X\",\"metadata\":{\"name\":\"x\"}}".repeat(Limits.OBJECTS + 1),
                "50,000 objects");
        assertRefused(
                "{\"a\": [" + "0,".repeat(Limits.VALUES) + "0]}",
                String.format(Locale.ROOT, "%,d values", Limits.VALUES));
        assertRefused("{\"a\": \"" + "x".repeat(Limits.STRING_BYTES + 1) + "\"}", "8 MiB");
    }

    @Test
    void refusesAHugeFileWithoutReadingIt(@TempDir Path folder) throws IOException {
        try (var file = new RandomAccessFile(folder.resolve("a.yaml").toFile(), "rw")) {
            file.setLength(Limits.FILE_BYTES + 1L);
        }
        assertThatThrownBy(() -> PayloadReader.read(folder, ReadOptions.defaults()))
                .hasMessage("a.yaml: the file is over the limit of 64 MiB");
    }

    private static void assertRefused(String text, String limit) {
        assertThatThrownBy(() -> Fixtures.read(text))
                .isInstanceOf(PayloadException.class)
                .hasMessageEndingWith("over the limit of " + limit);
    }
}
