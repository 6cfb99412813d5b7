package dev.lading.applier.operator;

import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.state.WriterLease;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.node.MissingNode;

/** Waits for the Lease. Expiry is measured on this clock, from the last renewal that was seen. */
final class Standby implements AutoCloseable {
    private static final Duration UNWATCHED = Duration.ofMillis(500);

    private final Parts parts;
    private final Informer watch;
    private LeaseState known = new LeaseState(MissingNode.getInstance());
    private long knownSince = System.nanoTime();

    Standby(Parts parts) {
        this.parts = parts;
        this.watch = Watches.onChange(
                parts.api(), Watches.named(Resource.LEASES, LeaseState.id(parts.release()), true), parts.bell()::ring);
    }

    Optional<WriterLease> tryToLead() {
        LeaseState now = LeaseState.read(parts.api(), parts.release());
        // Whoever held a Lease that was deleted may be alive, and will then put it back.
        if (!now.tree().isMissingNode()
                && !now.tree().path("spec").equals(known.tree().path("spec"))) {
            known = now;
            knownSince = System.nanoTime();
        }
        // A holder stops writing two thirds of the way through, so the last tenth is free for the takeover itself.
        Duration left = known.duration().multipliedBy(9).dividedBy(10).minusNanos(System.nanoTime() - knownSince);
        if (known.held() && left.isPositive()) {
            parts.bell().ringAt(Instant.now().plus(watch.following() ? left : UNWATCHED));
            return standBy("the Lease is held by " + known.holder());
        }
        Optional<String> cvo = Installed.runningCvo(parts.api());
        if (cvo.isPresent()) {
            return standBy("the cluster-version-operator is running (as " + cvo.get() + "), and the two would fight");
        }
        parts.bell().ringAt(Instant.now().plus(UNWATCHED));
        parts.voice().isNews("standby", "");
        return WriterLease.acquire(parts.api(), parts.settings().options(), LeaseState.Role.OPERATOR, now);
    }

    @Override
    public void close() {
        watch.close();
    }

    private Optional<WriterLease> standBy(String why) {
        if (parts.voice().isNews("standby", why)) {
            parts.voice().log(false, "StandingBy", why);
        }
        return Optional.empty();
    }
}
