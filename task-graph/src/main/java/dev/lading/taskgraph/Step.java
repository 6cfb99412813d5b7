package dev.lading.taskgraph;

import java.time.Duration;
import java.util.concurrent.CompletionStage;

/** How one call of {@link Work} ended, short of throwing. */
public sealed interface Step {
    record Done() implements Step {}

    record Park(CompletionStage<?> wake, Duration recheck) implements Step {}

    static Step done() {
        return new Done();
    }

    /** Gives up the slot. The task runs again when {@code wake} completes, even by failing, or after {@code recheck}. */
    static Step park(CompletionStage<?> wake, Duration recheck) {
        return new Park(wake, recheck);
    }
}
