package dev.lading.applier.plan;

import dev.lading.applier.desired.Target;
import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.math.BigDecimal;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A volume cannot shrink, so the size in a claim's manifest is a least size. */
final class Claims {
    private static final FieldPath SIZE = FieldPath.parse("spec.resources.requests.storage");
    private static final String REQUESTED = "/spec/resources/requests/storage";

    private Claims() {}

    /** The target, leaving its size alone where the whole {@code live} claim has outgrown that. */
    static Target noSmallerThan(JsonNode live, Target claim) {
        return isOutgrown(claim, live) ? claim.ignoring(SIZE) : claim;
    }

    static Optional<String> note(Change change) {
        return change.live()
                .found()
                .filter(live -> change.id().is(Kinds.PERSISTENT_VOLUME_CLAIM)
                        && change.action().writes()
                        && isOutgrown(change.target(), live))
                .map(live -> change.id() + " keeps its " + Json.text(live, REQUESTED)
                        + ", which is more than its manifest asks for, because a volume cannot shrink");
    }

    /** A request between the capacity and the live one is how an expansion that failed is taken back. */
    private static boolean isOutgrown(Target claim, JsonNode live) {
        BigDecimal requested = Quantities.parse(live.at(REQUESTED)).orElse(BigDecimal.ZERO);
        BigDecimal capacity =
                Quantities.parse(live.at("/status/capacity/storage")).orElse(BigDecimal.ZERO);
        return Quantities.parse(claim.tree().at(REQUESTED))
                .filter(wanted -> wanted.compareTo(requested) < 0 && wanted.compareTo(capacity) <= 0)
                .isPresent();
    }
}
