package dev.lading.sandbox.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;

/** The errors that the proxy makes up, in the API server's form. */
enum Refusal {
    TOO_MANY_REQUESTS(429, "TooManyRequests"),
    INTERNAL_ERROR(500, "InternalError"),
    UNAVAILABLE(503, "ServiceUnavailable"),
    EXPIRED(410, "Expired");

    private final int code;
    private final String reason;

    Refusal(int code, String reason) {
        this.code = code;
        this.reason = reason;
    }

    void send(HttpExchange exchange) throws IOException {
        byte[] body = status().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        if (this == TOO_MANY_REQUESTS) {
            exchange.getResponseHeaders().set("Retry-After", "1");
        }
        exchange.sendResponseHeaders(code, body.length);
        exchange.getResponseBody().write(body);
    }

    String asWatchEvent() {
        return "{\"type\":\"ERROR\",\"object\":" + status() + "}";
    }

    private String status() {
        return """
                {"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure",\
                "message":"the fault proxy answered %d","reason":"%s","code":%d}""".formatted(code, reason, code);
    }
}
