package dev.lading.applier.rollout;

import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.status.Progress;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Timed;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * How a run ended.
 *
 * @param reason a stable CamelCase word; empty when it completed
 * @param message one line
 * @param actions how many objects each action was carried out on
 * @param withoutHealthRule how many awaited objects had nothing to show their health by
 * @param slowestChain the tasks that decided how long it took
 */
public record Outcome(
        Result result,
        String reason,
        String message,
        Progress progress,
        Map<Action, Integer> actions,
        int withoutHealthRule,
        List<ObjectId> pruned,
        List<Removal> leftBehind,
        List<Timed<Task>> slowestChain,
        Duration took) {
    public enum Result {
        /** Every task is done and everything was seen healthy. */
        COMPLETED,
        /** Everything is applied, and readiness was not awaited. */
        APPLIED,
        FAILED,
        TIMED_OUT,
        /** Stopped from outside. Running again resumes. */
        INTERRUPTED
    }

    public boolean succeeded() {
        return result == Result.COMPLETED || result == Result.APPLIED;
    }

    /** For a run whose tasks were done, but were not all that was asked for. */
    public Outcome failed(String why, String explanation) {
        return new Outcome(
                Result.FAILED,
                why,
                explanation,
                progress,
                actions,
                withoutHealthRule,
                pruned,
                leftBehind,
                slowestChain,
                took);
    }
}
