package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Manifest;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

@Tag("tools")
class LegacyServerTest extends ServerContract {
    LegacyServerTest() {
        super("1.21");
    }

    static List<Manifest> servedTwice() {
        return Fixtures.resource("served-by-1.21.yaml");
    }

    @ParameterizedTest
    @MethodSource("servedTwice")
    void convertsAsTheServerItselfDoes(Manifest old) {
        ServedApis withoutIt = (version, kind) -> !version.equals(old.apiVersion()) && server.serves(version, kind);
        Conversion conversion = Converter.convert(old, withoutIt);
        ObjectNode converted = conversion.manifest().tree();
        ObjectNode ours = server.tryCreate(converted).content();

        server.create(old.tree()).accepted();
        ObjectNode theirs = server.get(converted).content();
        server.delete(converted);

        assertThat(conversion.from()).isEqualTo(old.apiVersion());
        assertThat(conversion.findings()).isEmpty();
        assertThat(ours.without("status").toPrettyString())
                .isEqualTo(theirs.without("status").toPrettyString());
    }
}
