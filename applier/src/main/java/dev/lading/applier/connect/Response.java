package dev.lading.applier.connect;

import java.net.http.HttpHeaders;
import java.util.List;

/** A whole reply, of any status. */
public final class Response {
    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    Response(int status, HttpHeaders headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public int status() {
        return status;
    }

    /** Every value of a header, whatever the case of its name. */
    public List<String> headers(String name) {
        return headers.allValues(name);
    }

    /** The body itself, not a copy. */
    public byte[] body() {
        return body;
    }
}
