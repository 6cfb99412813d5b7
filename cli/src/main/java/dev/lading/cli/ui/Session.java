package dev.lading.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may use the server: the one browser that redeemed the link's token. It shows a cookie and a key. The cookie alone
 * would not do, since browsers send it to every port of this host; the key is kept where only this origin can read it.
 */
final class Session {
    private static final String KEY_HEADER = "Lading-Key";

    /** With any port, for a tunnel. Another name could be one that a site has pointed at this machine. */
    private static final Pattern LOOPBACK = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?");

    private final String token = secret();
    private final String key = secret();
    private final String cookie;
    private final AtomicBoolean redeemed = new AtomicBoolean();

    Session(int port) {
        this.cookie = "lading-" + port + "=" + secret();
    }

    /** Browsers leave the Origin out only when they read. */
    static boolean isFromOwnPage(String method, Headers request) {
        String host = request.getFirst("Host");
        String origin = request.getFirst("Origin");
        return host != null
                && LOOPBACK.matcher(host).matches()
                && (origin == null ? method.equals("GET") : origin.equals("http://" + host));
    }

    String token() {
        return token;
    }

    /** The key, the first time that the right token is offered. */
    Optional<String> redeem(String offered, Headers response) {
        if (!matches(token, offered) || redeemed.getAndSet(true)) {
            return Optional.empty();
        }
        response.add("Set-Cookie", cookie + "; Path=/; HttpOnly; SameSite=Strict");
        return Optional.of(key);
    }

    boolean admits(Headers request) {
        return matches(key, request.getFirst(KEY_HEADER))
                && request.getOrDefault("Cookie", List.of()).stream()
                        .flatMap(line -> Stream.of(line.split(";", -1)))
                        .anyMatch(offered -> matches(cookie, offered.strip()));
    }

    private static boolean matches(String secret, @Nullable String offered) {
        return offered != null && MessageDigest.isEqual(secret.getBytes(UTF_8), offered.getBytes(UTF_8));
    }

    private static String secret() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
