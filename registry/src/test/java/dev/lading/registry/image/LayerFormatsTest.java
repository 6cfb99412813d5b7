package dev.lading.registry.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayerFormatsTest {
    private static final byte[] CONTENT = "kind: Sample".getBytes(UTF_8);
    private static final int BLOCK = 512;

    private static byte[] tar() throws IOException {
        byte[] layer =
                ReleaseImage.of(new TreeMap<>(Map.of("a.yaml", CONTENT)), "").layer();
        return Layer.unpack(new ByteArrayInputStream(layer)).readAllBytes();
    }

    private static Map<String, byte[]> files(byte[] layer) throws IOException {
        return Overlay.files("image", List.of(reader -> reader.read(new ByteArrayInputStream(layer))));
    }

    @Test
    void zstdIsReadAcrossFramesAndPastATableOfContents() throws IOException {
        byte[] tar = tar();
        var chunked = new ByteArrayOutputStream();
        chunked.write(Zstd.compress(Arrays.copyOf(tar, BLOCK)));
        chunked.write(Zstd.compress(Arrays.copyOfRange(tar, BLOCK, tar.length)));
        chunked.write(HexFormat.of().parseHex("502a4d18020000007b7d"));

        assertThat(files(chunked.toByteArray()).get("a.yaml")).isEqualTo(CONTENT);
    }

    @Test
    void zstdThatIsCutShortIsRefused() throws IOException {
        byte[] packed = Zstd.compress(tar());

        assertThatThrownBy(() -> files(Arrays.copyOf(packed, packed.length - 9)))
                .hasMessageContaining("cut short");
    }

    @ParameterizedTest
    @ValueSource(ints = {BLOCK + 12, 2 * BLOCK})
    void aLayerNeedsNoPaddingAfterItsLastFile(int length) throws IOException {
        assertThat(files(Arrays.copyOf(tar(), length)).get("a.yaml")).isEqualTo(CONTENT);
    }
}
