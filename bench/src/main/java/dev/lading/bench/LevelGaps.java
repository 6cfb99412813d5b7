package dev.lading.bench;

import dev.lading.sandbox.AuditEntry;
import dev.lading.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Plays the Deployment controller for a {@link Shape#LEVELS} payload, and times what follows each level's health. */
record LevelGaps(Sandbox sandbox, int levels) {
    private static final Duration ROLLOUT = Duration.ofMillis(300);
    private static final String AVAILABLE = """
            {"status": {"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1,
              "availableReplicas": 1, "conditions": [{"type": "Available", "status": "True"}]}}""";

    /** Reports each level's Deployment as available, in one write, a moment after it appears. */
    void rollOut() {
        for (int level = 0; level < levels; level++) {
            String name = Shape.component(level);
            String namespace = "--namespace=" + name;
            do {
                try {
                    Thread.sleep(ROLLOUT);
                } catch (InterruptedException trialEnded) {
                    return;
                }
            } while (sandbox.kubectl("get", "deployment", name, namespace).exitCode() != 0);
            sandbox.kubectl("patch", "deployment", name, namespace, "--subresource=status", "--patch", AVAILABLE)
                    .orThrow();
        }
    }

    /** The longest time from the server receiving a level's health to its receiving the next level's first write. */
    double longestSeconds(List<AuditEntry> requests) {
        List<Duration> gaps = IntStream.range(1, levels)
                .mapToObj(level -> Duration.between(
                        firstWrite(
                                requests,
                                level - 1,
                                entry -> entry.subresource().equals("status")),
                        firstWrite(requests, level, _ -> true)))
                .sorted()
                .toList();
        if (gaps.getFirst().isNegative()) {
            throw new BenchFailure("a level was written before the one before it was healthy");
        }
        return gaps.getLast().toNanos() / 1e9;
    }

    private static Instant firstWrite(List<AuditEntry> requests, int level, Predicate<AuditEntry> wanted) {
        String name = Shape.component(level);
        return requests.stream()
                .filter(entry -> entry.isWrite() && entry.name().startsWith(name) && wanted.test(entry))
                .map(AuditEntry::received)
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> new BenchFailure("the audit log lacks a write to " + name));
    }
}
