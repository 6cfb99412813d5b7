package dev.lading.payload.decode;

/** Takes each document as soon as it is whole. */
@FunctionalInterface
public interface Sink {
    void accept(Document document);

    /** The values already in memory, which count towards the limit together with the next document's. */
    default int valuesHeld() {
        return 0;
    }
}
