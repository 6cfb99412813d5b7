package dev.lading.cli.display;

import dev.lading.applier.plan.PlanJson;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.status.Blocker;
import dev.lading.cli.exit.Failure;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A run's events for programs. Each has {@code event} and {@code time}. */
public final class EventJson {
    private EventJson() {}

    /** Empty for the bookkeeping that metrics count. */
    public static Optional<ObjectNode> of(Event event) {
        return Optional.ofNullable(
                switch (event) {
                    case Event.Started(var plan) -> named("started").setAll(PlanJson.summary(plan));
                    case Event.Applied applied ->
                        about("applied", applied.object())
                                .put("level", applied.level())
                                .put("action", applied.action().toString())
                                .put("millis", applied.took().toMillis())
                                .set("overrode", PlanJson.fieldsByManager(applied.overrode()));
                    case Event.Settled(var object, var level, var checked) ->
                        about("settled", object).put("level", level).put("checked", checked);
                    case Event.Pruned(var object) -> about("pruned", object);
                    case Event.Retried(var object, var reason, var message) ->
                        about("retried", object).put("reason", reason).put("message", message);
                    case Event.Failed(var object, var reason, var message) ->
                        about("failed", object).put("reason", reason).put("message", message);
                    case Event.Progressed(var progress) -> named("progress").setAll(progress.toJson());
                    case Event.Notice(var message) -> named("notice").put("message", message);
                    case Event.StatusWriteFailed(var message) ->
                        named("warning").put("message", message);
                    case Event.Finished(var outcome) -> finished(outcome);
                    default -> null;
                });
    }

    /** The last event of a run that ended in an exception. */
    public static ObjectNode error(Failure failure) {
        ObjectNode node = named("error").put("exit", failure.exit()).put("message", failure.message());
        failure.details().forEach(node.putArray("details")::add);
        return node;
    }

    private static ObjectNode finished(Outcome outcome) {
        ObjectNode node = named("finished")
                .put("result", outcome.result().name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .put("version", outcome.progress().version())
                .put("reason", outcome.reason())
                .put("message", outcome.message())
                .put("millis", outcome.took().toMillis())
                .put("withoutHealthRule", outcome.withoutHealthRule());
        ObjectNode actions = node.putObject("actions");
        outcome.actions().forEach((action, count) -> actions.put(action.toString(), count));
        outcome.pruned().stream().map(PlanJson::object).forEach(node.putArray("pruned")::add);
        outcome.leftBehind().stream().map(PlanJson::removal).forEach(node.putArray("leftBehind")::add);
        outcome.progress().blockers().stream().map(Blocker::toJson).forEach(node.putArray("blockers")::add);
        ArrayNode chain = node.putArray("slowestChain");
        outcome.slowestChain()
                .forEach(link -> chain.addObject()
                        .put("task", link.task().label())
                        .put("millis", link.took().toMillis()));
        return node;
    }

    private static ObjectNode about(String name, ObjectId object) {
        return named(name).set("object", PlanJson.object(object));
    }

    private static ObjectNode named(String name) {
        return Json.object()
                .put("event", name)
                .put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
    }
}
