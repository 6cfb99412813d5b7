package dev.lading.applier.connect;

import java.util.Arrays;
import java.util.List;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;

/** A whole reply. */
public final class Response implements Reply {
    private final HttpResponse head;
    private final byte[] body;

    Response(HttpResponse head, byte[] body) {
        this.head = head;
        this.body = body;
    }

    @Override
    public int status() {
        return head.getCode();
    }

    /** Every value of a header, whatever the case of its name. */
    public List<String> headers(String name) {
        return Arrays.stream(head.getHeaders(name)).map(Header::getValue).toList();
    }

    /** The body itself, not a copy. */
    public byte[] body() {
        return body;
    }
}
