package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Fixtures;
import dev.lading.payload.Manifest;
import dev.lading.payload.Payload;
import dev.lading.payload.decode.Section;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParseCacheTest {
    private static final String CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: zones.example.com}
            spec:
              versions:
              - schema: {openAPIV3Schema: {type: object, description: é%s}}
              - schema: {openAPIV3Schema: {maximum: 1.5}}
            """.formatted("x".repeat(5000));

    @TempDir
    Path cache;

    @Test
    void aKeptDocumentEqualsAParsedOneWhereverItMoves() throws IOException {
        read(CRD);
        assertThat(entries()).hasSize(1);
        String moved = Fixtures.configMap("a") + "---\n" + CRD;
        Section section = Section.of("<stdin>", moved.getBytes(UTF_8)).getLast();
        List<Manifest> kept = ParseCache.open(cache)
                .flatMap(opened -> opened.entry(section))
                .flatMap(CacheEntry::load)
                .orElseThrow();
        assertThat(kept).containsExactly(Fixtures.read(moved).manifests().getLast());
        assertThat(kept.getFirst()
                        .tree()
                        .at("/spec/versions/0/schema/openAPIV3Schema")
                        .isPojo())
                .isTrue();
    }

    @Test
    void neverHidesAChange() {
        read(CRD);
        assertThat(read(CRD.replace("1.5", "2.5"))
                        .manifests()
                        .getFirst()
                        .expanded()
                        .findValue("maximum")
                        .doubleValue())
                .isEqualTo(2.5);
    }

    @Test
    void parsesAgainWhenAnEntryIsDamaged() throws IOException {
        Payload first = read(CRD);
        Path entry = entries().getFirst();
        byte[] bytes = Files.readAllBytes(entry);
        bytes[bytes.length / 2] ^= 1;
        for (byte[] damaged : List.of(bytes, Arrays.copyOf(bytes, 100), new byte[0])) {
            Files.write(entry, damaged);
            assertThat(read(CRD).manifests()).isEqualTo(first.manifests());
        }
    }

    @Test
    void keepsNoSecret() throws IOException {
        read("apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {CustomResourceDefinition: %s}"
                .formatted("x".repeat(5000)));
        assertThat(entries()).isEmpty();
    }

    @Test
    void leavesAFolderThatOthersCanWrite() throws IOException {
        Files.setPosixFilePermissions(
                Files.createDirectory(cache.resolve("parsed")), PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(read(CRD).manifests()).hasSize(1);
        assertThat(entries()).isEmpty();
    }

    @Test
    void worksWhereNoFolderCanBeMade() throws IOException {
        Files.createFile(cache.resolve("parsed"));
        assertThat(read(CRD).manifests()).isEqualTo(Fixtures.read(CRD).manifests());
    }

    @Test
    void dropsTheOldestEntriesWhenFull() throws IOException {
        read(CRD);
        Path old = Files.setLastModifiedTime(entries().getFirst(), FileTime.fromMillis(0));
        ParseCache small = ParseCache.open(cache, Files.size(old) + 100).orElseThrow();
        String newer = CRD + "# newer\n";
        small.entry(Section.of("a", newer.getBytes(UTF_8)).getFirst())
                .orElseThrow()
                .store(Fixtures.read(newer).manifests());
        small.trim();
        assertThat(entries()).hasSize(1).doesNotContain(old);
    }

    private Payload read(String text) {
        return PayloadReader.read(
                new ByteArrayInputStream(text.getBytes(UTF_8)),
                ReadOptions.defaults().withCache(cache));
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> files = Files.list(cache.resolve("parsed"))) {
            return files.toList();
        }
    }
}
