package dev.lading.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Ctrl-C and SIGTERM. A command that registers nothing simply ends. */
public final class Interrupts {
    /** Closing it takes the action off again. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private final List<Runnable> actions = new ArrayList<>();
    private boolean raised;

    /** The action must return quickly and make the command return. The process waits a while for that. */
    public synchronized Registration on(Runnable action) {
        actions.add(action);
        if (raised) {
            action.run();
        }
        return () -> remove(action);
    }

    /** Returns whether a command is now winding up. */
    public synchronized boolean raise() {
        raised = true;
        List.copyOf(actions).forEach(Runnable::run);
        return !actions.isEmpty();
    }

    public synchronized boolean raised() {
        return raised;
    }

    /** Blocks until an interrupt comes, for a command that serves until it is stopped. */
    public void await() {
        CompletableFuture<Boolean> came = new CompletableFuture<>();
        try (var _ = on(() -> came.complete(true))) {
            came.join();
        }
    }

    private synchronized void remove(Runnable action) {
        actions.remove(action);
    }
}
