package dev.lading.applier.state;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A release's Lease as read at one moment. The tree is missing when there is no Lease. */
public record LeaseState(JsonNode tree) {
    /** What kind of process holds it. */
    public enum Role {
        COMMAND,
        OPERATOR
    }

    static final String ROLE = "lading.dev/role";

    private static final Duration POLL = Duration.ofMillis(200);

    /** A rival waits no longer than this, so no holder may count on more. */
    static final Duration LONGEST = Duration.ofMinutes(10);

    public static ObjectId id(String release) {
        return Resource.LEASES.id(Home.NAMESPACE, "lading-" + release);
    }

    public static LeaseState read(Api api, String release) {
        return new LeaseState(api.find(Resource.LEASES.get(id(release))).orElse(MissingNode.getInstance()));
    }

    /**
     * The Lease once it may be taken; empty as soon as its holder shows a sign of life. Expiry is measured on this
     * clock, as a whole duration without a change, so that nobody else's clock is trusted.
     */
    public Optional<LeaseState> awaitVacancy(Api api, String release) {
        long start = System.nanoTime();
        LeaseState now = this;
        while (now.held()) {
            if (!now.holder().equals(holder()) || !now.renewTime().equals(renewTime())) {
                return Optional.empty();
            }
            if (System.nanoTime() - start > duration().toNanos()) {
                break;
            }
            Backoff.pause(POLL);
            now = read(api, release);
        }
        return Optional.of(now);
    }

    public boolean held() {
        return !holder().isEmpty();
    }

    public String holder() {
        return Json.text(tree, "/spec/holderIdentity");
    }

    public Role role() {
        return Json.annotation(tree, ROLE).equals(Role.OPERATOR.name()) ? Role.OPERATOR : Role.COMMAND;
    }

    /** Bounded, so that a damaged Lease cannot lock a release for good. */
    public Duration duration() {
        return Duration.ofSeconds(
                Math.clamp(tree.at("/spec/leaseDurationSeconds").longValue(0), 0, LONGEST.toSeconds()));
    }

    /** Whether, by the holder's own clock, it was renewed within its duration. For display and for others' Leases. */
    public boolean looksLive(Instant now) {
        return held()
                && !renewTime().isEmpty()
                && Instant.parse(renewTime()).plus(duration()).isAfter(now);
    }

    private String renewTime() {
        return Json.text(tree, "/spec/renewTime");
    }
}
