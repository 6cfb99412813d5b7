package dev.lading.applier.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fixtures.Yaml;
import dev.lading.applier.options.Choices;
import dev.lading.applier.options.Options;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.Json;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.Loaded;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * The fixtures were read from a server after two completed releases and a third that was stuck. Clusters hold such
 * state, so never edit them: a new format gets new files beside them.
 */
class StoredStateTest {
    private static final String RELEASE = "bed1";

    private final JsonNode shard = fixture("inventory-1.json");
    private final JsonNode stored = fixture("clusterversion-1.json");
    private final Inventory inventory = Inventory.of(RELEASE, List.of(shard));
    private final ClusterVersion version = ClusterVersion.of(stored);

    @Test
    void everyEntryOfTheInventoryIsRead() {
        assertThat(inventory.damaged()).isFalse();
        assertThat(inventory.entries())
                .extracting(
                        entry -> entry.id().name(),
                        Entry::level,
                        Entry::flags,
                        entry -> List.copyOf(entry.runs().values()))
                .containsExactly(
                        tuple("settings", 20, Set.of(Entry.Flag.SETTLED), List.of()),
                        tuple("migrate", 20, Set.of(Entry.Flag.SETTLED), List.of(Entry.JobRun.SUCCEEDED)),
                        tuple("seed", 20, Set.of(Entry.Flag.KEEP, Entry.Flag.SETTLED), List.of()),
                        tuple("old", 20, Set.of(Entry.Flag.LEFT_BEHIND), List.of()),
                        tuple("web", 30, Set.of(), List.of()),
                        tuple("late", 40, Set.of(Entry.Flag.PENDING), List.of()));
    }

    @Test
    void writingTheInventoryAgainLosesNothing() {
        JsonNode written =
                InventoryFormat.write(RELEASE, 0, 1, inventory.remembered().text(), inventory.entries());

        assertThat(written.path("data")).isEqualTo(shard.path("data"));
        assertThat(written.at("/metadata/name")).isEqualTo(shard.at("/metadata/name"));
        assertThat(written.at("/metadata/labels")).isEqualTo(shard.at("/metadata/labels"));
    }

    @Test
    void theClusterVersionIsReadWhole() {
        assertThat(version.history())
                .extracting(HistoryEntry::version, HistoryEntry::completed)
                .containsExactly(tuple("1.3.0", false), tuple("1.1.0", true), tuple("1.0.0", true));
        assertThat(version.history().getFirst().acceptedRisks()).startsWith("Waived skipped-minor:");
        assertThat(version.progress().orElseThrow().toJson()).isEqualTo(stored.at("/status/progress"));
        assertThat(version.condition("Failing").orElseThrow().reason()).isEqualTo("TimedOut");
        assertThat(Remembered.in(version)).isEqualTo(new Remembered(RELEASE, Choices.NONE));
    }

    /** A Job whose content hashed differently would run again in every cluster. */
    @Test
    void aJobThatHasRunIsStillRecognised() {
        Loaded payload = new Loaded(
                PayloadReader.read(
                        "test",
                        Map.of(
                                "job.yaml",
                                Yaml.job("migrate", "ttlSecondsAfterFinished: 0", "")
                                        .getBytes(UTF_8)),
                        ReadOptions.defaults()),
                "",
                false);
        Options options = Options.builder().name(RELEASE).namespace(RELEASE).build();
        Target job = Desired.of(payload, options, Surroundings.offline(options, (_, _) -> true))
                .targets()
                .getFirst();

        assertThat(inventory.find(job.id()).orElseThrow().runs()).containsOnlyKeys(job.jobContent());
    }

    private static JsonNode fixture(String name) {
        return Json.MAPPER.readTree(StoredStateTest.class.getResourceAsStream("/state/" + name));
    }
}
