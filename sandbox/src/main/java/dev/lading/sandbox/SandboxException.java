package dev.lading.sandbox;

import java.io.IOException;

/** A sandbox could not do what was asked. The message is written for its user. */
public final class SandboxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SandboxException(String message) {
        super(message);
    }

    private SandboxException(String message, Exception cause) {
        super(message, cause);
    }

    interface Step<T> {
        T run() throws IOException, InterruptedException;
    }

    /** Runs a step, and words its failure as "Cannot {@code goal}: cause". */
    static <T> T attempt(String goal, Step<T> step) {
        try {
            return step.run();
        } catch (IOException e) {
            String cause = e.getClass() == IOException.class ? e.getMessage() : e.toString();
            throw new SandboxException("Cannot " + goal + ": " + cause, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SandboxException("Cannot " + goal + ": interrupted", e);
        }
    }
}
