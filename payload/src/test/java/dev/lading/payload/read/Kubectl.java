package dev.lading.payload.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.sandbox.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The oracle: what kubectl, without a cluster, makes of a file. */
final class Kubectl {
    private Kubectl() {}

    static List<JsonNode> read(Path fileOrFolder, Path scratch) throws IOException, InterruptedException {
        Path errors = scratch.resolve("kubectl.log");
        ProcessBuilder command = new ProcessBuilder(
                        Programs.find("kubectl").toString(),
                        "patch",
                        "--local",
                        "--recursive",
                        "--filename",
                        fileOrFolder.toString(),
                        "--type",
                        "merge",
                        "--patch",
                        "{}",
                        "--output",
                        "json")
                .redirectError(errors.toFile());
        command.environment().put("KUBECONFIG", scratch.resolve("no-kubeconfig").toString());
        Process kubectl = command.start();
        List<JsonNode> objects = Json.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(kubectl.getInputStream().readAllBytes())
                .readAll();
        assertThat(kubectl.waitFor()).as(Files.readString(errors)).isZero();
        return objects;
    }

    /** Go writes 1e19 without an exponent, so numbers beyond 64 bits are compared as the floats that they are. */
    static void assertSame(List<Manifest> ours, List<JsonNode> theirs) {
        assertThat(ours).hasSameSizeAs(theirs);
        for (int i = 0; i < ours.size(); i++) {
            JsonNode expected = theirs.get(i);
            ObjectNode actual = ours.get(i).expanded();
            if (!actual.equals(
                    (a, b) -> a.equals(b) || (a.isDouble() && b.isBigInteger() && a.doubleValue() == b.doubleValue())
                            ? 0
                            : 1,
                    expected)) {
                assertThat(actual).as("%s", ours.get(i)).isEqualTo(expected);
            }
        }
    }
}
