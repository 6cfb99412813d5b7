package dev.lading.applier.connect;

/** What a server has answered, with any status. */
sealed interface Reply permits Response, Streamed {
    int status();

    /** Gives up whatever has not been read yet. */
    default void close() {}
}
