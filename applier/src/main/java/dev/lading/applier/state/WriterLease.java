package dev.lading.applier.state;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Options;
import dev.lading.payload.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The right to write one release. It renews itself, and {@link #check} refuses writes before a rival may take over. */
public final class WriterLease implements AutoCloseable {
    /** The Lease passed to someone else. */
    public static final class LostException extends RuntimeException {
        private static final long serialVersionUID = 1;

        LostException(String message) {
            super(message);
        }
    }

    private static final DateTimeFormatter MICRO_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);
    private static final int RENEWALS_PER_DURATION = 5;

    private final Api api;
    private final String release;
    private final LeaseState.Role role;
    private final Duration duration;
    private final String identity =
            host() + "_" + ProcessHandle.current().pid() + "_" + Long.toHexString(new Random().nextLong());
    private final CompletableFuture<String> lost = new CompletableFuture<>();
    private final Thread renewer = Thread.ofPlatform().daemon().name("lease").unstarted(this::keep);
    private volatile long validUntil = System.nanoTime();

    /** The same moment by the wall clock, since the other clock stands still while the machine sleeps. */
    private volatile Instant validUntilWall = Instant.EPOCH;

    private volatile JsonNode current;

    private WriterLease(Api api, Options options, LeaseState.Role role, LeaseState vacant) {
        this.api = api;
        this.release = options.name();
        this.duration = Collections.min(List.of(options.leaseDuration(), LeaseState.LONGEST));
        this.role = role;
        this.current = vacant.tree();
    }

    /**
     * Takes the Lease if it is still exactly as in {@code vacant}. Success therefore proves that no writer has run
     * since that was read, so whatever was planned in between still holds.
     */
    public static Optional<WriterLease> acquire(Api api, Options options, LeaseState.Role role, LeaseState vacant) {
        if (vacant.tree().isMissingNode()) {
            Home.prepare(api);
        }
        WriterLease lease = new WriterLease(api, options, role, vacant);
        if (!lease.claim(api::send, () -> false)) {
            return Optional.empty();
        }
        lease.renewer.start();
        return Optional.of(lease);
    }

    /**
     * Returns when a write may be sent.
     *
     * @throws ApiException a passing fault while renewals fail, as in an outage
     * @throws LostException once another has taken the Lease
     */
    public void check() {
        if (lost.isDone()) {
            throw new LostException(lost.join());
        }
        if (hasLapsed()) {
            throw new ApiException(
                    Fault.CONNECTION, "the " + LeaseState.id(release) + " could not be renewed, so nothing is written");
        }
    }

    /** Completes, with a sentence that says so, when another takes the Lease. */
    public CompletionStage<String> lost() {
        return lost.minimalCompletionStage();
    }

    /** Hands the Lease back. If that fails it merely expires. */
    @Override
    public void close() {
        boolean ours = lost.complete("the Lease was released");
        boolean interrupted = Thread.interrupted();
        try {
            renewer.interrupt();
            renewer.join();
            Api brief = api.withPatience(duration.dividedBy(3));
            if (ours && !handBack(brief, current)) {
                LeaseState now = LeaseState.read(brief, release);
                var _ = now.holder().equals(identity) && handBack(brief, now.tree());
            }
        } catch (ApiException | ConnectionException | CancellationException | InterruptedException e) {
            interrupted |= e instanceof InterruptedException;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean hasLapsed() {
        return System.nanoTime() - validUntil >= 0 || Instant.now().isAfter(validUntilWall);
    }

    private boolean handBack(Api brief, JsonNode held) {
        ObjectNode patch = Meta.onlyIfStill(held, Json.object());
        patch.putObject("spec").putNull("holderIdentity");
        return brief.sendUnless(Fault.CONFLICT, Resource.LEASES.merge(LeaseState.id(release), patch))
                .isPresent();
    }

    private void keep() {
        Duration interval = duration.dividedBy(RENEWALS_PER_DURATION);
        Duration pause = interval;
        while (!lost.isDone()) {
            try {
                Backoff.pause(pause);
                if (!claim(request -> api.sendUrgently(request, duration.dividedBy(3)), this::hasLapsed)) {
                    lost.complete("another writer " + (current.isMissingNode() ? "may have had" : "took") + " the "
                            + LeaseState.id(release) + ", so this one stopped");
                }
                pause = interval;
            } catch (ApiException | ConnectionException e) {
                pause = interval.dividedBy(8);
            } catch (CancellationException e) {
                return;
            }
        }
    }

    /**
     * Writes this holder into the Lease; false when someone else has been there since it was last seen. One that is
     * gone after it has {@code lapsed} cannot show that nobody was.
     */
    private boolean claim(Function<Request, JsonNode> send, BooleanSupplier lapsed) {
        while (!(current.isMissingNode() && lapsed.getAsBoolean())) {
            long asked = System.nanoTime();
            Instant askedWall = Instant.now();
            try {
                current = current.isMissingNode()
                        ? Home.create(send, Resource.LEASES, body())
                        : send.apply(Resource.LEASES.replace(LeaseState.id(release), body()));
                long validNanos = duration.toNanos() * 2 / 3;
                validUntil = asked + validNanos;
                validUntilWall = askedWall.plusNanos(validNanos);
                return true;
            } catch (ApiException e) {
                if (!e.is(Fault.CONFLICT) && !(e.is(Fault.NOT_FOUND) && !current.isMissingNode())) {
                    throw e;
                }
            }
            // Our own write whose reply was lost, or a Lease that was deleted, is no rival.
            LeaseState now = LeaseState.read(api, release);
            if (!now.tree().isMissingNode() && !now.holder().equals(identity)) {
                return false;
            }
            current = now.tree();
        }
        return false;
    }

    private ObjectNode body() {
        ObjectNode lease = Resource.LEASES.blank(LeaseState.id(release));
        lease.withObject("/metadata/annotations").put(LeaseState.ROLE, role.name());
        String now = MICRO_TIME.format(Instant.now());
        boolean renewal = new LeaseState(current).holder().equals(identity);
        lease.putObject("spec")
                .put("holderIdentity", identity)
                .put("leaseDurationSeconds", duration.toSeconds())
                .put("acquireTime", renewal ? current.at("/spec/acquireTime").stringValue(now) : now)
                .put("renewTime", now);
        // Without the UID, the server would take an update of a deleted Lease for a create.
        lease.withObjectProperty("metadata").put("uid", Meta.uid(current));
        return Meta.onlyIfStill(current, lease);
    }

    private static String host() {
        return Objects.requireNonNullElse(System.getenv("HOSTNAME"), System.getProperty("user.name"));
    }
}
