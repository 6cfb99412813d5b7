package dev.lading.bench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.sandbox.CommandResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@Tag("slow")
class HarnessIT {
    @Test
    void aQuickSelectionOfFaultsBreaksNoGuarantee(@TempDir Path folder) throws Exception {
        String archive = System.getProperty("lading.root") + "/cli/target/lading.tar.gz";
        CommandResult.run(List.of("tar", "-xzf", archive, "-C", folder.toString(), "--strip-components=1"), "")
                .orThrow();
        Harness harness = CommandLine.populateCommand(
                new Harness(),
                "--lading=" + folder.resolve("bin/lading"),
                "--kills=10",
                "--outages=4",
                "--outage-seconds=5",
                "--flaky=2",
                "--rivals=4");

        Report report = harness.run();

        assertThat(report.isClean()).as(report.markdown()).isTrue();
        assertThat(report.results())
                .filteredOn(result -> !result.row().isEmpty())
                .hasSizeGreaterThan(20)
                .allSatisfy(
                        result -> assertThat(result.strikes()).as(result.row()).isNotEmpty());
    }
}
