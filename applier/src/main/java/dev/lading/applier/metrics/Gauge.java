package dev.lading.applier.metrics;

import java.util.List;
import java.util.Locale;

/** The gauges that are worked out at each scrape. Those named {@code cluster_*} are the cluster-version-operator's. */
enum Gauge {
    CLUSTER_VERSION(
            "A time in the life of a version, in epoch seconds; type says which.",
            "type",
            "version",
            "image",
            "from_version"),
    CLUSTER_VERSION_AVAILABLE_UPDATES("Recommended updates in the channel.", "upstream", "channel"),
    CLUSTER_VERSION_CAPABILITY("1 for an enabled capability, 0 for a disabled one.", "name"),
    CLUSTER_VERSION_PAYLOAD("Objects of the payload that are pending or applied.", "version", "type"),
    CLUSTER_OPERATOR_PAYLOAD_ERRORS("Errors met while applying this version.", "version"),
    CLUSTER_OPERATOR_UP("1 when the operator is Available, else 0.", "name", "version", "reason"),
    CLUSTER_OPERATOR_CONDITIONS("1 for a True condition, 0 for a False one.", "name", "condition", "reason"),
    CLUSTER_OPERATOR_CONDITION_TRANSITIONS("Changes of status that this process has seen.", "name", "condition"),
    CLUSTER_VERSION_OPERATOR_UPDATE_RETRIEVAL_TIMESTAMP_SECONDS(
            "When updates were last retrieved, or their source changed.", "name"),
    CLUSTER_VERSION_CONDITIONAL_UPDATE_CONDITION_SECONDS(
            "When a conditional update's Recommended condition last changed.",
            "version",
            "condition",
            "status",
            "reason"),
    CLUSTER_VERSION_RISK_CONDITIONS(
            "1 when an update risk applies, 0 when not, -1 when unknown.", "condition", "risk", "reason"),
    CLUSTER_INSTALLER("1, with what installed the cluster.", "type", "version", "invoker"),
    LADING_PROGRESS_PERCENT("How far the newest attempt is, as the ClusterVersion records it.", "version"),
    LADING_TASKS("Objects of the release by state and run level.", "state", "run_level"),
    LADING_BLOCKERS("Objects that are waited for or have failed.", "state", "reason"),
    LADING_BLOCKED_SECONDS("How long the oldest blocker has been waited for."),
    LADING_FIGHTS("Fields that another controller keeps rewriting."),
    LADING_FIGHT("1 for each of the first fights, by name.", "object", "field", "manager"),
    LADING_PAUSED("1 while the release is paused."),
    LADING_LEADER("1 in the operator replica that writes, 0 in a standby.");

    private final String help;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> labels;

    Gauge(String help, String... labels) {
        this.help = help;
        this.labels = List.of(labels);
    }

    String metricName() {
        return name().toLowerCase(Locale.ROOT);
    }

    String help() {
        return help;
    }

    List<String> labels() {
        return labels;
    }
}
