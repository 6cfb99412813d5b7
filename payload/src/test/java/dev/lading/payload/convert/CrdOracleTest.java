package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Tag("tools")
class CrdOracleTest {
    /** Seeds with a format on an object, and with a nullable boolean under a junctor. */
    private static final long[] RARE_SHAPES = {1122, 1188, 1361};

    @AutoClose
    private final CrdOracle oracle = new CrdOracle();

    @Test
    void generatedSchemasAcceptStoreAndRefuseWhatTheyDidBefore() {
        long first = Long.getLong("crds.seed", 0);
        int count = Integer.getInteger("crds.count", 100);
        List<Manifest> crds = LongStream.concat(LongStream.range(first, first + count), LongStream.of(RARE_SHAPES))
                .distinct()
                .mapToObj(RandomCrds::crd)
                .toList();

        var installed = oracle.install(crds);
        compareGenerated(installed, 25);

        assertThat(oracle.disagreements).isEmpty();
        assertThat(installed).hasSizeGreaterThan(count * 3 / 4);
    }

    @Test
    @Tag("shared")
    void realCrdsInstallAndTreatExamplesAndGeneratedInstancesAsBefore() throws IOException {
        List<Manifest> crds = new ArrayList<>();
        List<ObjectNode> instances = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Fixtures.shared("crd-v1beta1"))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (file.toString().contains("/examples/")) {
                    // Some have only a generateName, which a payload may not.
                    instances.addAll(Fixtures.trees(Files.readString(file)));
                } else {
                    crds.addAll(Fixtures.read(file).manifests());
                }
            }
        }
        crds.removeIf(manifest -> !manifest.id().is(Kinds.CRD));

        var installed = oracle.install(crds);
        int examples = 0;
        for (var crd : installed) {
            JsonNode spec = crd.original().tree().path("spec");
            var kind = new GroupKind(Json.text(spec, "/group"), Json.text(spec, "/names/kind"));
            for (ObjectNode instance : instances) {
                if (ObjectId.of(instance).is(kind)) {
                    instance.withObjectProperty("metadata")
                            .put("name", "example-" + examples++)
                            .remove("namespace");
                    oracle.compare(crd, instance);
                }
            }
        }
        System.out.println(examples + " examples: " + oracle);
        compareGenerated(installed, 25);

        assertThat(oracle.disagreements).isEmpty();
        assertThat(installed).hasSize(91);
        assertThat(examples).isEqualTo(43);
        assertThat(installed)
                .flatExtracting(crd -> crd.conversion().findings())
                .noneMatch(finding -> finding.rule().equals("loosened-validation"));
    }

    private void compareGenerated(List<CrdOracle.Installed> installed, int each) {
        Fixtures.inParallel(installed, crd -> {
            oracle.compareGenerated(crd, each);
            return crd;
        });
        System.out.println(installed.size() + " CRDs: " + oracle);
        assertThat(oracle.kept).hasValueGreaterThan(installed.size() * each / 4);
        assertThat(oracle.refused).hasValueGreaterThan(installed.size() * each / 20);
    }
}
