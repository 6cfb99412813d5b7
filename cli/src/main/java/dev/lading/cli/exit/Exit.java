package dev.lading.cli.exit;

/** Exit codes. After {@link #USAGE} and {@link #REFUSED} nothing was written. */
public final class Exit {
    public static final int DONE = 0;

    /** Failed, timed out or interrupted. */
    public static final int FAILED = 1;

    /** Bad usage or a bad payload. */
    public static final int USAGE = 2;

    /** Refused by a check. */
    public static final int REFUSED = 3;

    private Exit() {}
}
