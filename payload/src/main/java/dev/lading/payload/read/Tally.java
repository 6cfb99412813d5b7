package dev.lading.payload.read;

import dev.lading.payload.Limits;
import dev.lading.payload.Place;

/** Holds files to the limits by their stated sizes, before any is read. */
final class Tally {
    private int entries;
    private long bytes;

    void entry(String source) {
        if (++entries > Limits.FILES) {
            throw Limits.exceeded(new Place(source, 0), "the payload", Limits.FILES, "files and folders");
        }
    }

    void file(String name, long size) {
        bytes += size;
        if (size > Limits.FILE_BYTES) {
            throw Limits.exceeded(new Place(name, 0), "the file", Limits.FILE_BYTES, "bytes");
        }
        if (bytes > Limits.PAYLOAD_BYTES) {
            throw Limits.exceeded(new Place(name, 0), "with this file the payload", Limits.PAYLOAD_BYTES, "bytes");
        }
    }
}
