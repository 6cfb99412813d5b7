package dev.lading.applier.metrics;

import dev.lading.applier.health.StatusCondition;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.DesiredUpdate;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Release;
import dev.lading.payload.Json;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The cluster-version-operator's series about a ClusterVersion. */
final class VersionSeries {
    private static final Release NONE = new Release("", "", "", List.of());

    private VersionSeries() {}

    static void write(Samples out, ClusterVersion version) {
        JsonNode tree = version.tree();
        milestones(out, version);
        OperatorSeries.conditions(out, "version", tree);
        version.condition(Condition.AVAILABLE)
                .ifPresent(available -> out.set(
                        Gauge.CLUSTER_OPERATOR_UP,
                        available.isTrue(),
                        "version",
                        completedVersion(version),
                        available.reason()));
        version.enabledCapabilities().forEach(name -> out.set(Gauge.CLUSTER_VERSION_CAPABILITY, true, name));
        Json.texts(tree, "/status/capabilities/knownCapabilities")
                .forEach(name -> out.set(Gauge.CLUSTER_VERSION_CAPABILITY, false, name));
        updates(out, version, tree);
    }

    private static void milestones(Samples out, ClusterVersion version) {
        Instant created = version.created();
        Gauge gauge = Gauge.CLUSTER_VERSION;
        Release current = version.desired().orElse(NONE);
        String from = completedVersion(version);
        List<HistoryEntry> history = version.history();
        // A reproducible payload has no creation time. Its first acceptance is the earliest that it is known to exist.
        Instant firstAccepted = history.stream()
                .filter(entry -> entry.version().equals(current.version())
                        && entry.image().equals(current.image()))
                .map(HistoryEntry::started)
                .min(Comparator.naturalOrder())
                .orElse(created);
        out.set(gauge, firstAccepted, "current", current.version(), current.image(), from);
        String origin = from.isEmpty() ? "" : history.getLast().version();
        out.set(gauge, created, "cluster", current.version(), current.image(), origin);
        if (!history.isEmpty()) {
            out.set(
                    gauge,
                    created,
                    "initial",
                    history.getLast().version(),
                    history.getLast().image(),
                    "");
            HistoryEntry newest = history.getFirst();
            if (!newest.completed()) {
                out.set(gauge, newest.started(), "updating", newest.version(), newest.image(), from);
            }
        }
        version.lastCompleted().ifPresent(last -> {
            String before = history.stream()
                    .filter(HistoryEntry::completed)
                    .skip(1)
                    .findFirst()
                    .map(HistoryEntry::version)
                    .orElse("");
            Instant at = Objects.requireNonNullElse(last.completion(), last.started());
            out.set(gauge, at, "completed", last.version(), last.image(), before);
        });
        Optional<DesiredUpdate> unmet = version.desiredUpdate()
                .filter(to -> to.image().isEmpty()
                        ? !to.version().equals(current.version())
                        : !to.image().equals(current.image()));
        unmet.ifPresent(to -> out.set(gauge, lastChange(version), "desired", to.version(), to.image(), from));
        DesiredUpdate aim = unmet.orElse(new DesiredUpdate(current.version(), current.image(), false));
        version.condition(Condition.FAILING)
                .filter(Condition::isTrue)
                .ifPresent(failing ->
                        out.set(gauge, failing.lastTransitionTime(), "failure", aim.version(), aim.image(), from));
    }

    private static void updates(Samples out, ClusterVersion version, JsonNode tree) {
        int available = Json.items(tree, "/status/availableUpdates").size();
        if (available > 0
                || !version.upstream().isEmpty()
                || StatusCondition.of(tree, Condition.RETRIEVED_UPDATES).isTrue()) {
            String upstream = version.upstream().isEmpty() ? "<default>" : withoutCredentials(version.upstream());
            out.set(Gauge.CLUSTER_VERSION_AVAILABLE_UPDATES, available, upstream, version.channel());
        }
        for (JsonNode update : Json.items(tree, "/status/conditionalUpdates")) {
            condition(update, "Recommended")
                    .ifPresent(recommended -> out.set(
                            Gauge.CLUSTER_VERSION_CONDITIONAL_UPDATE_CONDITION_SECONDS,
                            recommended.lastTransitionTime(),
                            Json.text(update, "/release/version"),
                            "Recommended",
                            recommended.status(),
                            recommended.reason()));
        }
        for (JsonNode risk : Json.items(tree, "/status/conditionalUpdateRisks")) {
            condition(risk, "Applies")
                    .ifPresent(applies -> out.set(
                            Gauge.CLUSTER_VERSION_RISK_CONDITIONS,
                            applies.isTrue() ? 1 : applies.status().equals(Condition.FALSE) ? 0 : -1,
                            "Applies",
                            Json.text(risk, "/name"),
                            applies.reason()));
        }
    }

    private static Optional<Condition> condition(JsonNode holder, String type) {
        return Json.items(holder, "/conditions").stream()
                .map(Condition::fromJson)
                .filter(condition -> condition.type().equals(type))
                .findFirst();
    }

    private static String withoutCredentials(String url) {
        return url.replaceFirst("//[^/]*@", "//").replaceFirst("\\?.*", "");
    }

    private static String completedVersion(ClusterVersion version) {
        return version.lastCompleted().map(HistoryEntry::version).orElse("");
    }

    private static Instant lastChange(ClusterVersion version) {
        return Stream.concat(
                        version.conditions().stream().map(Condition::lastTransitionTime),
                        version.history().stream()
                                .map(entry -> Objects.requireNonNullElse(entry.completion(), entry.started())))
                .max(Comparator.naturalOrder())
                .orElse(version.created());
    }
}
