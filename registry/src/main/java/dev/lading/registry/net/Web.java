package dev.lading.registry.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** HTTP for one job on one thread, with one deadline for all of it. */
public final class Web implements AutoCloseable {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private final SSLContext tls;
    private final Map<String, String> environment;
    private final HttpClient.Redirect redirects;
    private final Instant deadline;
    private final Map<Optional<URI>, HttpClient> clientsByProxy = new HashMap<>();

    /** The authorities in the file are trusted beside the system's, since a registry may redirect to a public store. */
    public Web(
            @Nullable Path authorities,
            Map<String, String> environment,
            Duration timeout,
            HttpClient.Redirect redirects)
            throws IOException {
        this.environment = environment;
        this.redirects = redirects;
        this.deadline = Instant.now().plus(timeout);
        try {
            List<X509Certificate> trusted = new ArrayList<>();
            if (authorities != null) {
                trusted.addAll(Trust.certificates(Files.readAllBytes(authorities)));
                trusted.addAll(List.of(Trust.of(List.of()).getAcceptedIssuers()));
            }
            tls = Trust.context(Trust.of(trusted), null);
        } catch (GeneralSecurityException | IOException _) {
            throw new IOException("cannot read PEM certificates from " + authorities);
        }
    }

    /** Returns when the headers have come. The caller closes the body. */
    public HttpResponse<InputStream> send(HttpRequest.Builder request) throws IOException {
        Optional<URI> proxy;
        try {
            proxy = Proxies.choose(request.build().uri(), environment);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage());
        }
        proxy.flatMap(Proxies::authorization).ifPresent(value -> request.setHeader("Proxy-Authorization", value));
        boolean uploads = request.build()
                .bodyPublisher()
                .filter(body -> body.contentLength() > 1 << 20)
                .isPresent();
        request.setHeader("User-Agent", "lading").timeout(uploads ? remaining() : patience());
        try {
            return clientsByProxy
                    .computeIfAbsent(proxy, this::client)
                    .send(
                            request.build(),
                            head -> BodySubscribers.mapping(
                                    BodyHandlers.ofInputStream().apply(head),
                                    body -> new ImpatientStream(body, this::patience)));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private HttpClient client(Optional<URI> proxy) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .followRedirects(redirects)
                .proxy(Proxies.selector(proxy))
                .build();
    }

    private Duration remaining() {
        return Duration.ofMillis(
                Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
    }

    private Duration patience() {
        Duration remaining = remaining();
        return remaining.compareTo(LONGEST_SILENCE) < 0 ? remaining : LONGEST_SILENCE;
    }

    @Override
    public void close() {
        clientsByProxy.values().forEach(HttpClient::shutdownNow);
    }
}
