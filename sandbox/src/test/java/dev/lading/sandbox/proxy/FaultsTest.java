package dev.lading.sandbox.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultsTest {
    private static final List<Request> WRITES = IntStream.range(0, 2_000)
            .mapToObj(i -> new Request("PATCH", URI.create("/api/v1/namespaces/n" + i)))
            .toList();

    private static List<Fault> faults(long seed, List<Request> requests) {
        return requests.stream()
                .map(Faults.seeded(seed, 0.3, Fault.passing())::choose)
                .toList();
    }

    @Test
    void aSeedRepeatsItsFaultsInAnyOrderOfRequests() {
        assertThat(faults(1, WRITES))
                .isEqualTo(faults(1, WRITES.reversed()).reversed())
                .isNotEqualTo(faults(2, WRITES));
    }

    @Test
    void theShareHoldsAcrossObjectsAndAcrossRetriesOfOne() {
        List<Request> retries = WRITES.stream().map(_ -> WRITES.getFirst()).toList();

        assertThat(List.of(WRITES, retries))
                .allSatisfy(requests -> assertThat(faults(1, requests))
                        .filteredOn(fault -> fault != Fault.NONE)
                        .hasSizeBetween(520, 680)
                        .containsAll(Fault.passing()));
    }

    @Test
    void aDryRunIsNotAWrite() {
        assertThat(new Request("PATCH", URI.create("/api?force=true&dryRun=All")).isWrite())
                .isFalse();
    }
}
