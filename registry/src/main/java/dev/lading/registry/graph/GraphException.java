package dev.lading.registry.graph;

/** Why there are no updates to offer, with the reason that the RetrievedUpdates condition takes. */
public final class GraphException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        NO_UPSTREAM("NoUpstream"),
        NO_CHANNEL("NoChannel"),
        NO_CURRENT_VERSION("NoCurrentVersion"),
        INVALID_CURRENT_VERSION("InvalidCurrentVersion"),
        INVALID_URI("InvalidURI"),
        REMOTE_FAILED("RemoteFailed"),
        RESPONSE_FAILED("ResponseFailed"),
        RESPONSE_INVALID("ResponseInvalid"),
        VERSION_NOT_FOUND("VersionNotFound");

        private final String word;

        Reason(String word) {
            this.word = word;
        }

        @Override
        public String toString() {
            return word;
        }
    }

    private final Reason reason;

    GraphException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    static GraphException unable(Reason reason, String cause) {
        return new GraphException(reason, "Unable to retrieve available updates: " + cause);
    }

    public Reason reason() {
        return reason;
    }
}
