package dev.lading.applier.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.kube.Api;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class InventoryTest {
    private static final int FULL = InventoryFormat.SHARD_SIZE;

    @AutoClose
    final Bed bed = new Bed();

    final Api api = bed.lading.cluster(bed.options().build()).api();

    @Test
    void shardsOfTheLongestNamesFitAndComeBackWhole() {
        Inventory inventory = read();
        String longest = "x".repeat(248);
        IntStream.rangeClosed(0, FULL)
                .forEach(i -> inventory.update(
                        new ObjectId(longest + ".test", "K".repeat(63), "n".repeat(63), longest + i),
                        entry -> entry.with(Entry.Flag.SETTLED, true)));
        inventory.flush(api);

        assertThat(read().entries()).isEqualTo(inventory.entries());
        assertThat(read().damaged()).isFalse();
        assertThat(bed.api.find(shard(1))).isPresent();
    }

    @Test
    void shardsOfJobsThatRememberAllTheirRunsFit() {
        Inventory inventory = read();
        JsonNode live = Terse.json("{metadata: {uid: '%s', resourceVersion: '1234567890'}}", UUID.randomUUID());
        for (int i = 0; i < FULL; i++) {
            ObjectId job = ObjectId.of(Kinds.JOB, "n".repeat(63), "j".repeat(60) + i);
            IntStream.range(0, 30)
                    .mapToObj("%032d"::formatted)
                    .forEach(content -> inventory.update(
                            job, entry -> entry.written(content, live).ran(content, Entry.JobRun.SUCCEEDED)));
        }

        inventory.flush(api);

        assertThat(read().entries()).isEqualTo(inventory.entries());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aFirstFlushThatIsCutShortIsNotTakenForDamage(int writesAllowed) {
        store(0);
        AtomicInteger writes = new AtomicInteger();
        Api dying = api.guardedBy(() -> {
            if (writes.incrementAndGet() > writesAllowed) {
                throw new IllegalStateException("killed");
            }
        });
        Inventory inventory = filled(2 * FULL + 1);

        assertThatThrownBy(() -> inventory.flush(dying)).hasMessage("killed");
        assertThat(read().damaged()).isFalse();
        assertThat(read().entries()).hasSizeGreaterThanOrEqualTo(FULL);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aMissingShardIsNoticedAndTheOthersAreKept(int missing) {
        store(3 * FULL);
        bed.api.delete(shard(missing));

        Inventory inventory = read();
        assertThat(inventory.damaged()).isTrue();
        assertThat(inventory.entries()).hasSize(2 * FULL);
        inventory.flush(api);
        assertThat(read().damaged()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "entries: 'not JSON'",
                "entries: ''",
                "entries: '[]'",
                "entries: '{\"group\": null, \"kind\": null, \"namespace\": null, \"name\": null}'",
                "count: '7'",
                "format: null",
                "shards: '2000000000'"
            })
    void damageIsNoticedAndTheNextFlushMendsIt(String data) {
        store(1);
        bed.api.patch(shard(0), "test", Terse.json("{data: {%s}}", data));

        Inventory inventory = read();
        assertThat(inventory.damaged()).isTrue();
        inventory.flush(api);
        assertThat(read().damaged()).isFalse();
        assertThat(bed.api.find(shard(1))).isEmpty();
    }

    @Test
    void aNewerFormatIsRefused() {
        store(1);
        bed.api.patch(shard(0), "test", Terse.json("{data: {format: '2'}}"));

        assertThatThrownBy(this::read).isInstanceOf(RefusedException.class).hasMessageContaining("Use a newer Lading");
    }

    /** With no entries, this only makes the namespace, so that each later flush of a shard is one write. */
    private void store(int entries) {
        bed.api.apply(
                "/api/v1/namespaces/" + Home.NAMESPACE, "test", Terse.json("{apiVersion: 'v1', kind: 'Namespace'}"));
        filled(entries).flush(api);
    }

    private Inventory filled(int entries) {
        Inventory inventory = read();
        IntStream.range(0, entries)
                .forEach(i -> inventory.update(new ObjectId("", "ConfigMap", "a", "c" + i), entry -> entry));
        return inventory;
    }

    private Inventory read() {
        return Inventory.read(api, bed.name);
    }

    private String shard(int index) {
        return "/api/v1/namespaces/lading-system/configmaps/" + bed.name + ".inventory." + index;
    }
}
