package dev.lading.payload;

import java.util.Locale;

/** How much a payload may hold. docs/payloads.md states each. */
public final class Limits {
    private static final int MIB = 1 << 20;

    public static final String RULE = "limit";

    public static final int FILE_BYTES = 64 * MIB;
    public static final long PAYLOAD_BYTES = 128L * MIB;
    public static final long ARCHIVE_BYTES = 1024L * MIB;
    public static final int FILES = 100_000;
    public static final int OBJECTS = 50_000;
    public static final int YAML_DOCUMENT_BYTES = 16 * MIB;
    public static final int STRING_BYTES = 8 * MIB;
    public static final int DEPTH = 200;

    public static final int ALIASED_VALUES = 100_000;
    public static final int ALIASED_BYTES = 8 * MIB;

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** Parsed values and their text follow the heap: a value takes up to 160 bytes, and all of them may take half. */
    public static final int VALUES = (int) Math.min(4_000_000, HEAP / 320);

    public static final long PARSED_BYTES = Math.min(PAYLOAD_BYTES, HEAP / 4);

    private Limits() {}

    public static PayloadException tooManyValues(Place place) {
        return exceeded(place, "the payload, in this Java heap,", VALUES, "values");
    }

    public static PayloadException exceeded(Place place, String what, long limit, String unit) {
        String amount = unit.equals("bytes") ? limit / MIB + " MiB" : String.format(Locale.ROOT, "%,d %s", limit, unit);
        return new PayloadException(Finding.error(RULE, place, "", what + " is over the limit of " + amount, ""));
    }
}
