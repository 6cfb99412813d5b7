package dev.lading.bench;

import dev.lading.sandbox.AuditEntry;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A fresh etcd and API server with no controller beside them, and their accounts. */
record Server(Sandbox sandbox) implements AutoCloseable {
    private static final Duration GLANCE = Duration.ofMillis(500);
    private static final Duration LONGEST_SETTLING = Duration.ofMinutes(1);
    private static final double IDLE_SHARE = 0.2;

    static Server start() {
        return new Server(Sandbox.start(
                SandboxOptions.defaults().withControllerManager(false).withStandIn(false)));
    }

    double cpuSeconds() {
        return sandbox.processes().values().stream()
                .mapToDouble(process ->
                        process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3)
                .sum();
    }

    /** Waits out the work that follows a start or new CRDs, which is not the next contestant's to pay for. */
    void settle() throws InterruptedException {
        Instant deadline = Instant.now().plus(LONGEST_SETTLING);
        double before;
        do {
            before = cpuSeconds();
            Thread.sleep(GLANCE);
        } while (cpuSeconds() - before > IDLE_SHARE * GLANCE.toMillis() / 1e3
                && Instant.now().isBefore(deadline));
    }

    List<AuditEntry> requestsSince(Instant start) throws InterruptedException {
        Thread.sleep(GLANCE); // The server logs a request just after it answers.
        return sandbox.audit().stream()
                .filter(entry ->
                        entry.user().equals(Sandbox.ADMIN) && !entry.received().isBefore(start))
                .toList();
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
