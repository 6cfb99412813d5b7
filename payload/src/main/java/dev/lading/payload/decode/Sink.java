package dev.lading.payload.decode;

/** Takes each document as soon as it is whole. */
@FunctionalInterface
public interface Sink {
    void accept(Document document);

    /** The values already in memory, which count towards the limit together with the next document's. */
    default int valuesHeld() {
        return 0;
    }

    /** Whether to note the line of every value. Such a document is only good for that: its scalars are all strings. */
    default boolean wantsEveryLine() {
        return false;
    }
}
