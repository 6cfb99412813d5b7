package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Manifest;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("tools")
class CrdOracleTest {
    @AutoClose
    private final CrdOracle oracle = new CrdOracle();

    @Test
    void generatedSchemasAcceptStoreAndRefuseWhatTheyDidBefore() {
        long first = Long.getLong("crds.seed", 0);
        int count = Integer.getInteger("crds.count", 120);
        List<Manifest> crds =
                LongStream.range(first, first + count).mapToObj(RandomCrds::crd).toList();

        var installed = oracle.install(crds);
        compareGenerated(installed, 25);

        assertThat(oracle.disagreements).isEmpty();
        assertThat(installed).hasSizeGreaterThan(count * 3 / 4);
    }

    private void compareGenerated(List<CrdOracle.Installed> installed, int each) {
        Fixtures.inParallel(installed, crd -> {
            oracle.compareGenerated(crd, each);
            return crd;
        });
        System.out.println(installed.size() + " CRDs: " + oracle);
        oracle.disagreements.forEach(d -> System.out.println("DIS " + d));
        assertThat(oracle.kept).hasValueGreaterThan(installed.size() * each / 4);
        assertThat(oracle.refused).hasValueGreaterThan(installed.size() * each / 20);
    }
}
