package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Fixtures;
import dev.lading.payload.Layout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TarsTest {
    @Test
    void readsAGzippedTarOfAFolder() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(tar("./out/v1/sub/b.yaml", "./out/v1/a.yaml", "./out/v1/README.md"));
        }
        assertThat(Fixtures.read(zipped.toByteArray()).manifests())
                .map(manifest -> manifest.place().file())
                .containsExactly("a.yaml", "sub/b.yaml");
    }

    @Test
    void keepsTheOpenShiftLayout() throws IOException {
        assertThat(Fixtures.read(tar("release/release-manifests/a.yaml")).layout())
                .isEqualTo(Layout.OPENSHIFT);
    }

    @Test
    void followsLinksOnlyInsideTheArchive() throws IOException {
        assertThat(Fixtures.read(tar("a.yaml", "sub/b.yaml>../a.yaml")).manifests())
                .hasSize(2);
        assertThatThrownBy(() -> Fixtures.read(tar("a.yaml>../outside.yaml")))
                .hasMessageContaining("link to no manifest");
        assertThatThrownBy(() -> Fixtures.read(tar("../a.yaml"))).hasMessageContaining("outside its root");
    }

    @ParameterizedTest
    @ValueSource(ints = {520, 1024, 1100, 2048})
    void refusesAnArchiveThatIsCutShort(int length) throws IOException {
        byte[] cut = Arrays.copyOf(tar("a.yaml", "b.yaml"), length);
        assertThatThrownBy(() -> Fixtures.read(cut)).hasMessageContaining("not a whole tar archive");
    }

    @ParameterizedTest
    @CsvSource({"a.yaml,100000000,64 MiB", "blob,2000000000,1024 MiB"})
    void refusesAHugeEntryFromItsHeaderAlone(String name, long size, String limit) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        byte[] header = new byte[Tars.HEADER_BYTES];
        entry.writeEntryHeader(header);
        assertThatThrownBy(() -> Fixtures.read(header)).hasMessageEndingWith(limit);
    }

    /** Each file holds a ConfigMap, and {@code name>target} is a link. */
    static byte[] tar(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes)) {
            for (String name : names) {
                String[] link = name.split(">", -1);
                byte[] content = link.length == 1 ? Fixtures.configMap("a").getBytes(UTF_8) : new byte[0];
                TarArchiveEntry entry = new TarArchiveEntry(
                        link[0], link.length == 1 ? TarArchiveEntry.LF_NORMAL : TarArchiveEntry.LF_SYMLINK);
                entry.setLinkName(link.length == 1 ? "" : link[1]);
                entry.setSize(content.length);
                out.putArchiveEntry(entry);
                out.write(content);
                out.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
