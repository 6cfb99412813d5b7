package dev.lading.applier.operator;

import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.Watches;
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

    private final OperatorContext context;
    private final Informer watch;
    private LeaseState known = new LeaseState(MissingNode.getInstance());
    private long knownSince = System.nanoTime();

    Standby(OperatorContext context) {
        this.context = context;
        this.watch = Watches.onChange(
                context.api(),
                Watches.named(Resource.LEASES, LeaseState.id(context.release()), true),
                context.wakeup()::signal);
    }

    Optional<WriterLease> tryToLead() {
        LeaseState now = LeaseState.read(context.api(), context.release());
        // Whoever held a Lease that was deleted may be alive, and will then put it back.
        if (!now.tree().isMissingNode()
                && !now.tree().path("spec").equals(known.tree().path("spec"))) {
            known = now;
            knownSince = System.nanoTime();
        }
        // A holder stops writing two thirds of the way through, so the last tenth is free for the takeover itself.
        Duration left = known.duration().multipliedBy(9).dividedBy(10).minusNanos(System.nanoTime() - knownSince);
        if (known.held() && left.isPositive()) {
            context.wakeup().signalAt(Instant.now().plus(watch.following() ? left : UNWATCHED));
            return standBy("the Lease is held by " + known.holder());
        }
        Optional<String> cvo = Installed.runningCvo(context.api());
        if (cvo.isPresent()) {
            return standBy("the cluster-version-operator is running (as " + cvo.get() + "), and the two would fight");
        }
        context.wakeup().signalAt(Instant.now().plus(UNWATCHED));
        context.reporter().hasChanged("standby", "");
        return WriterLease.acquire(context.api(), context.settings().options(), LeaseState.Role.OPERATOR, now);
    }

    @Override
    public void close() {
        watch.close();
    }

    private Optional<WriterLease> standBy(String why) {
        if (context.reporter().hasChanged("standby", why)) {
            context.reporter().log(false, "StandingBy", why);
        }
        return Optional.empty();
    }
}
