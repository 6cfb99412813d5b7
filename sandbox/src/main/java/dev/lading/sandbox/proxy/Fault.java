package dev.lading.sandbox.proxy;

import java.util.Set;

/** What a {@link FaultProxy} does to a request. Only with NONE and LOST_REPLY does the request reach the server. */
public enum Fault {
    NONE,
    /** 429, with a Retry-After of one second. */
    TOO_MANY_REQUESTS,
    /** 500. */
    INTERNAL_ERROR,
    /** 503. */
    UNAVAILABLE,
    /** A TCP reset. */
    RESET,
    /** A TCP reset after the server has answered a write. */
    LOST_REPLY,
    /** A watch that opens, then never says anything and never ends. */
    SILENT_WATCH,
    /** A watch whose one event is a 410 error. */
    WATCH_GONE,
    /** 410 for a list's page token. */
    EXPIRED_PAGE;

    /** The faults of an overloaded server on a bad network. */
    public static Set<Fault> passing() {
        return Set.of(TOO_MANY_REQUESTS, INTERNAL_ERROR, UNAVAILABLE, RESET, LOST_REPLY);
    }

    /** Whether this can happen to such a request. */
    public boolean fits(Request request) {
        return switch (this) {
            case NONE, TOO_MANY_REQUESTS, INTERNAL_ERROR, UNAVAILABLE, RESET -> true;
            case LOST_REPLY -> request.isWrite();
            case SILENT_WATCH, WATCH_GONE -> request.isWatch();
            case EXPIRED_PAGE -> request.isNextPage();
        };
    }
}
