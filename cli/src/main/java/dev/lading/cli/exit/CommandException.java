package dev.lading.cli.exit;

import java.util.function.Supplier;

/** Ends a command with one sentence and an exit code. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int exit;

    public CommandException(int exit, String message) {
        super(message);
        this.exit = exit;
    }

    /** Runs a step that rejects what the user typed with {@link IllegalArgumentException}. */
    public static <T> T checkingUsage(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw new CommandException(Exit.USAGE, String.valueOf(e.getMessage()));
        }
    }

    public int exit() {
        return exit;
    }
}
