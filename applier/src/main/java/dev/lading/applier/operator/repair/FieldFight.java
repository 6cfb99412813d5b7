package dev.lading.applier.operator.repair;

import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.operator.runtime.RetryDelay;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells a fight over one object from an edit, and slows the repairs down while it lasts. */
final class FieldFight {
    /** So many repairs, with no calm between them, make a fight. */
    private static final int ROUNDS = 4;
    /** Keeps the number of series and lines small, whatever a rival rewrites. */
    private static final int MAX_FIELDS = 3;

    private final ObjectId object;
    private final Duration calm;
    private final RetryDelay delay;
    private int rounds;
    private Instant last = Instant.EPOCH;
    private List<OperatorEvent.Fight> fields = List.of();

    FieldFight(ObjectId object, Duration calm) {
        this.object = object;
        this.calm = calm;
        this.delay = new RetryDelay(Duration.ofSeconds(1), calm.dividedBy(2));
    }

    /** A person's edits are reported like any other, but never make the repair wait. */
    synchronized void repaired(Change change, Redactor redactor) {
        if (last.plus(calm).isBefore(Instant.now())) {
            rounds = 0;
            delay.reset();
        }
        last = Instant.now();
        if (++rounds < ROUNDS) {
            return;
        }
        Map<String, List<String>> rivals = new TreeMap<>(change.overrides());
        if (rivals.isEmpty()) {
            rivals.put("unknown", List.of(change.action() == Action.CREATE ? "(deleted)" : "(removed fields)"));
        }
        fields = rivals.entrySet().stream()
                .flatMap(rival -> rival.getValue().stream()
                        .map(field -> new OperatorEvent.Fight(
                                object, redactor.redact(field), redactor.redact(rival.getKey()))))
                .limit(MAX_FIELDS)
                .toList();
        if (!rivals.keySet().stream().allMatch(ManagedFields::isInteractive)) {
            delay.lengthen();
        }
    }

    synchronized List<OperatorEvent.Fight> fights() {
        return rounds < ROUNDS || last.plus(calm).isBefore(Instant.now()) ? List.of() : fields;
    }

    synchronized Duration left() {
        return delay.left();
    }
}
