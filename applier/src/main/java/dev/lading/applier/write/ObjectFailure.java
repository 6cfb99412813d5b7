package dev.lading.applier.write;

/** An object that will not get where it should in this run. The reason is a stable CamelCase word. */
public final class ObjectFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public ObjectFailure(String reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public static ObjectFailure deleted() {
        return new ObjectFailure("Deleted", "it was deleted while Lading waited for it");
    }

    public String reason() {
        return reason;
    }
}
