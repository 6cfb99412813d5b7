package dev.lading.applier.state;

/** A run that must not start, for a reason that no waiver lifts. Nothing was written. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RefusedException(String message) {
        super(message);
    }
}
