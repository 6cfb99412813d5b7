package dev.lading.applier.updates;

import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The one update that awaits approval. It is published as a condition, which OpenShift's CRD keeps too.
 *
 * @param image by digest
 * @param summary what its plan would do, on one line
 */
public record PendingStep(String version, String image, String summary) {
    public static final String CONDITION = "PendingApproval";

    private static final Pattern MESSAGE =
            Pattern.compile("The update to (\\S+) \\((\\S+)\\) awaits approval: (.*)", Pattern.DOTALL);

    public static PendingStep of(Plan plan) {
        List<String> parts = new ArrayList<>();
        plan.writes().stream()
                .collect(Collectors.groupingBy(Change::action, TreeMap<Action, Long>::new, Collectors.counting()))
                .forEach((action, count) -> parts.add(count + " to " + action));
        if (!plan.pruned().isEmpty()) {
            parts.add(plan.pruned().size() + " to prune");
        }
        if (!plan.removals(Removal.Fate.LEAVE).isEmpty()) {
            parts.add(plan.removals(Removal.Fate.LEAVE).size() + " left behind");
        }
        parts.add(plan.changes().size() - plan.writes().size() + " unchanged");
        return new PendingStep(
                plan.desired().release().version(), plan.desired().release().image(), String.join(", ", parts));
    }

    static Optional<PendingStep> in(ClusterVersion version) {
        return version.condition(CONDITION)
                .filter(Condition::isTrue)
                .map(condition -> MESSAGE.matcher(condition.message()))
                .filter(Matcher::matches)
                .map(parts -> new PendingStep(parts.group(1), parts.group(2), parts.group(3)));
    }

    public String message() {
        return "The update to " + version + " (" + image + ") awaits approval: " + summary;
    }
}
