package dev.lading.cli.display;

import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Plan;

/** The words for what a run does. */
final class Verbs {
    private Verbs() {}

    static String done(Action action) {
        return switch (action) {
            case CREATE -> "created";
            case UPDATE -> "updated";
            case REPAIR -> "repaired";
            case ADOPT -> "adopted";
            case RECREATE -> "recreated";
            case DELETE -> "deleted";
            case UNCHANGED -> "unchanged";
            case KEEP -> "kept";
            case UNMANAGED -> "unmanaged";
        };
    }

    /** Such as {@code Upgrade from 1.0.0 to 1.1.0}. */
    static String title(Plan plan) {
        String version = plan.desired().release().version();
        String from = plan.installed()
                .lastCompleted()
                .map(last -> " from " + last.version())
                .orElse("");
        String resumed = plan.attempt().isNew() ? "" : ", resumed";
        return switch (plan.phase()) {
            case INSTALLING -> "Install of " + version + resumed;
            case UPGRADING -> "Upgrade" + from + " to " + version + resumed;
            case RECONCILING -> "Check of " + version + ", which is installed";
        };
    }
}
