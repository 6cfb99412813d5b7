package dev.lading.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void whatATerminalWouldObeyIsSpeltOut() {
        assertThat(Text.safe("a\033[2Jb\r\nc\u009b\u202eé")).isEqualTo("a\\u001b[2Jb\\u000d c\\u009b\\u202eé");
    }

    @Test
    void durationsKeepTwoUnitsAtMost() {
        assertThat(Stream.of(-5L, 450L, 42_900L, 187_000L, 7_500_000L, 273_600_000L)
                        .map(Duration::ofMillis)
                        .map(Text::duration))
                .containsExactly("0.0s", "0.4s", "42s", "3m07s", "2h05m", "3d04h");
    }

    @Test
    void wrappingLeavesLongWordsWhole() {
        assertThat(Text.wrap("pull example.com/a/very/long/name failed for now", 10))
                .containsExactly("pull", "example.com/a/very/long/name", "failed for", "now");
    }

    @Test
    void clippingCountsCharactersAndNotColours() {
        assertThat(Line.of(Style.RED, "a😀").add("cdef").clipped(4)).hasToString("a😀c…");
    }
}
