package dev.lading.applier.plan;

import dev.lading.applier.desired.Target;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Progress;
import dev.lading.applier.status.References;
import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A plan for programs and pages. It holds only redacted text, and never a manifest's body. */
public final class PlanJson {
    private PlanJson() {}

    /** The summary, with every change in run-level order and every removal. */
    public static ObjectNode of(Plan plan) {
        ObjectNode node = summary(plan);
        plan.changes().stream()
                .sorted(Comparator.comparingInt(change -> change.target().level()))
                .map(PlanJson::change)
                .forEach(node.putArray("changes")::add);
        plan.pruned().stream().map(PlanJson::removal).forEach(node.putArray("pruned")::add);
        plan.removals(Removal.Fate.LEAVE).stream().map(PlanJson::removal).forEach(node.putArray("leftBehind")::add);
        plan.removals(Removal.Fate.POSTPONE).stream().map(PlanJson::removal).forEach(node.putArray("postponed")::add);
        return node;
    }

    /** What the plan is for, its counts, and what speaks against it. */
    public static ObjectNode summary(Plan plan) {
        ObjectNode node = Json.object()
                .put("name", plan.options().name())
                .put("version", plan.desired().release().version())
                .put("image", plan.desired().release().image())
                .put("verified", plan.desired().verified())
                .put(
                        "from",
                        plan.installed()
                                .lastCompleted()
                                .map(HistoryEntry::version)
                                .orElse(""))
                .put("phase", Progress.label(plan.phase()))
                .put("refused", !plan.refusals().isEmpty());
        ObjectNode counts = node.putObject("counts");
        for (Action action : Action.values()) {
            counts.put(
                    action.toString(),
                    plan.changes().stream()
                            .filter(change -> change.action() == action)
                            .count());
        }
        counts.put("prune", plan.pruned().size())
                .put("leaveBehind", plan.removals(Removal.Fate.LEAVE).size());
        ArrayNode problems = node.putArray("problems");
        for (Problem problem : plan.problems()) {
            ObjectNode entry = problems.addObject()
                    .put("check", problem.check().toString())
                    .put("waived", plan.isWaived(problem))
                    .put("place", problem.place())
                    .put("message", problem.message());
            if (problem.object() != null) {
                entry.set("object", object(problem.object()));
            }
        }
        plan.notes().forEach(node.putArray("notes")::add);
        plan.desired().warnings().stream().map(Finding::toString).forEach(node.putArray("warnings")::add);
        return node;
    }

    public static ObjectNode removal(Removal removal) {
        return Json.object()
                .set("object", object(removal.id()))
                .put("level", removal.entry().level())
                .put("reason", removal.reason());
    }

    public static ObjectNode object(ObjectId id) {
        return References.toJson(id);
    }

    public static ObjectNode fieldsByManager(Map<String, List<String>> fields) {
        ObjectNode node = Json.object();
        fields.forEach((manager, paths) -> paths.forEach(node.putArray(manager)::add));
        return node;
    }

    private static ObjectNode change(Change change) {
        Target target = change.target();
        ObjectNode node = Json.object()
                .set("object", object(change.id()))
                .put("action", change.action().toString())
                .put("level", target.level())
                .put("component", target.component())
                .put("place", target.manifest().place().toString())
                .put("apiVersion", target.manifest().apiVersion())
                .put("convertedFrom", target.convertedFrom())
                .put("unchecked", change.unchecked())
                .put("autoscaled", change.autoscaled())
                .set("overrides", fieldsByManager(change.overrides()))
                .set("handEdits", fieldsByManager(change.handEdits()));
        ArrayNode diff = node.putArray("diff");
        change.diff()
                .forEach(field -> diff.addObject()
                        .put("path", field.path())
                        .put("before", field.before())
                        .put("after", field.after()));
        change.notes().forEach(node.putArray("notes")::add);
        return node;
    }
}
