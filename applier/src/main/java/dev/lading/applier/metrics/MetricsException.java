package dev.lading.applier.metrics;

/** Metrics cannot be served as asked. The message is one sentence for the user. */
public final class MetricsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MetricsException(String message) {
        super(message);
    }
}
