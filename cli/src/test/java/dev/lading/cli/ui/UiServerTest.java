package dev.lading.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.options.Options;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Over a bare socket, since HTTP clients will not send another Host. */
class UiServerTest {
    private final ClusterAddress cluster = ClusterAddress.of(Sandbox.shared().kubeconfig());
    private final Options release = Options.builder().name("nothing-yet").build();
    private final UiServer server = UiServer.start(cluster, release);
    private final URI link = URI.create(server.url());
    private final String host = "Host: " + link.getAuthority();
    private final String origin = "Origin: http://" + link.getAuthority();

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theTokenWorksOnce() throws IOException {
        assertThat(redeem("wrong")).startsWith("HTTP/1.1 401");
        assertThat(redeem(link.getFragment())).startsWith("HTTP/1.1 200").contains("HttpOnly; SameSite=Strict");
        assertThat(redeem(link.getFragment())).startsWith("HTTP/1.1 401");
    }

    @Test
    void theClusterIsShownOnlyToTheCookieAndKeyTogether() throws IOException {
        String session = redeem(link.getFragment());

        assertThat(send("GET /api/state", "", host, cookie(session), key(session)))
                .startsWith("HTTP/1.1 200")
                .contains("nothing-yet");
        assertThat(send("GET /api/state", "", host, cookie(session))).startsWith("HTTP/1.1 401");
        assertThat(send("GET /api/state", "", host, key(session))).startsWith("HTTP/1.1 401");
        assertThat(send("POST /api/approve", "{}", host, origin)).startsWith("HTTP/1.1 401");
    }

    @Test
    void anotherSiteIsRefusedEvenWithTheSession() throws IOException {
        String session = redeem(link.getFragment());
        String cookie = cookie(session);
        String key = key(session);

        assertThat(send("POST /api/approve", "{}", host, origin, cookie, key))
                .startsWith("HTTP/1.1 409")
                .contains("no release named nothing-yet");
        assertThat(List.of(
                        send("POST /api/approve", "{}", host, cookie, key),
                        send("POST /api/approve", "{}", host, "Origin: http://127.0.0.1:1", cookie, key),
                        send(
                                "POST /api/approve",
                                "{}",
                                "Host: other.example",
                                "Origin: http://other.example",
                                cookie,
                                key),
                        send("GET /api/state", "", "Host: localhost.other.example", cookie, key)))
                .allMatch(reply -> reply.startsWith("HTTP/1.1 403"));
        assertThat(send("GET /api/approve", "", host, cookie, key)).startsWith("HTTP/1.1 404");
    }

    @Test
    void servesItsOwnFilesAloneUnderAStrictPolicy() throws IOException {
        assertThat(send("GET /", "", host)).contains("<title>Lading", "default-src 'none'", "frame-ancestors 'none'");
        assertThat(List.of(
                        send("GET /Session.class", "", host),
                        send("GET /../ui/app.js", "", host),
                        send("GET /missing.js", "", host)))
                .allMatch(reply -> reply.startsWith("HTTP/1.1 404"));
        assertThat(send("POST /api/session", "{", host, origin)).startsWith("HTTP/1.1 400");
    }

    @Test
    void explainsAPortThatIsTaken() {
        assertThatThrownBy(() -> UiServer.start(cluster, release, null, link.getPort()))
                .hasMessageEndingWith("(Address already in use); choose another --port");
    }

    private String redeem(String token) throws IOException {
        return send("POST /api/session", "{\"token\": \"" + token + "\"}", host, origin);
    }

    private static String cookie(String session) {
        return "Cookie: other=1; " + first("(lading-\\d+=\\w+)", session);
    }

    private static String key(String session) {
        return "Lading-Key: " + first("\"key\":\"(\\w+)", session);
    }

    private static String first(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private String send(String request, String body, String... headers) throws IOException {
        try (Socket socket = new Socket(link.getHost(), link.getPort())) {
            String text = request + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                    + "\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
