package dev.lading.registry;

/** An image could not be fetched from, or sent to, its registry. Trying again may help. */
public final class RetrievalException extends RuntimeException {
    private static final long serialVersionUID = 1;

    RetrievalException(String message) {
        super(message);
    }
}
