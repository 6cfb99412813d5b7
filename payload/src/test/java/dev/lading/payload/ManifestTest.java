package dev.lading.payload;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class ManifestTest {
    @Test
    void identityLeavesTheVersionOut() {
        assertThat(widget("example.test/v1").id())
                .isEqualTo(widget("example.test/v2").id())
                .isEqualTo(new ObjectId("example.test", "Widget", "", "a"));
    }

    private static Manifest widget(String apiVersion) {
        ObjectNode tree = Json.object().put("apiVersion", apiVersion).put("kind", "Widget");
        tree.putObject("metadata").put("name", "a");
        return new Manifest(new Place("a.yaml", 1), tree);
    }
}
