package dev.lading.applier.cause;

import dev.lading.applier.health.Deletion;
import dev.lading.applier.health.StatusCondition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What an object's own conditions say is wrong with it. */
final class ReportedCause {
    private record Sign(String type, String status) {}

    /** The most telling first. */
    private static final List<Sign> TROUBLE = List.of(
            new Sign("Stalled", "True"),
            new Sign("Degraded", "True"),
            new Sign("NamesAccepted", "False"),
            new Sign("Available", "False"),
            new Sign("Ready", "False"),
            new Sign("Reconciled", "False"),
            new Sign("Progressing", "True"));

    private static final List<Sign> DELETION_TROUBLE = List.of(
            new Sign("NamespaceDeletionDiscoveryFailure", "True"),
            new Sign("NamespaceFinalizersRemaining", "True"),
            new Sign("NamespaceContentRemaining", "True"),
            new Sign("Terminating", "True"));

    private ReportedCause() {}

    static Optional<String> of(JsonNode live) {
        return first(live, TROUBLE);
    }

    static String ofDeletion(JsonNode live) {
        return first(live, DELETION_TROUBLE).orElseGet(() -> Deletion.describe(live));
    }

    private static Optional<String> first(JsonNode live, List<Sign> signs) {
        return signs.stream()
                .flatMap(sign ->
                        Stream.of(StatusCondition.of(live, sign.type())).filter(found -> found.is(sign.status())))
                .map(StatusCondition::detail)
                .filter(detail -> !detail.isEmpty())
                .findFirst();
    }
}
