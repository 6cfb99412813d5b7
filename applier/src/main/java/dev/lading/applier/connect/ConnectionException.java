package dev.lading.applier.connect;

/** A kubeconfig or credential that cannot be used. The message is one sentence for the user, and holds no secret. */
public final class ConnectionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConnectionException(String message) {
        super(message);
    }
}
