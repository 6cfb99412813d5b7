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
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** HTTP for one job on one thread, with one deadline for all of it. It follows redirects and retries. */
public final class Web implements AutoCloseable {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
    private static final int MAX_REDIRECTS = 10;

    private final SSLContext tls;
    private final Map<String, String> environment;
    private final Predicate<URI> plainAllowed;
    private final Instant deadline;
    private final Map<Optional<URI>, HttpClient> clientsByProxy = new HashMap<>();

    /**
     * @param authorities trusted beside the Java runtime's, since a registry may redirect to a public store
     * @param plainAllowed whether a URL without TLS may be dialled
     */
    public Web(
            @Nullable Path authorities, Map<String, String> environment, Duration timeout, Predicate<URI> plainAllowed)
            throws IOException {
        this.environment = environment;
        this.plainAllowed = plainAllowed;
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
    public HttpResponse<InputStream> send(HttpRequest first) throws IOException {
        try {
            HttpRequest request = first;
            for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
                HttpResponse<InputStream> response = withRetries(request);
                Optional<HttpRequest> next = Redirects.next(request, response);
                if (next.isEmpty()) {
                    return response;
                }
                response.body().close();
                request = next.get();
            }
            throw new IOException("the server redirects more than " + MAX_REDIRECTS + " times");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private HttpResponse<InputStream> withRetries(HttpRequest request) throws IOException, InterruptedException {
        for (int retries = 0; ; retries++) {
            HttpResponse<InputStream> response = once(request);
            Optional<Duration> pause =
                    Retries.pauseAfter(response, retries).filter(length -> length.compareTo(remaining()) < 0);
            if (pause.isEmpty()) {
                return response;
            }
            response.body().close();
            Thread.sleep(pause.get());
        }
    }

    private HttpResponse<InputStream> once(HttpRequest request) throws IOException, InterruptedException {
        URI url = request.uri();
        if (!"https".equals(url.getScheme()) && !plainAllowed.test(url)) {
            throw new IOException("refusing plain HTTP to " + url.getHost());
        }
        Optional<URI> proxy;
        try {
            proxy = Proxies.choose(url, environment);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage());
        }
        boolean uploads = request.bodyPublisher()
                .filter(body -> body.contentLength() > 1 << 20)
                .isPresent();
        HttpRequest.Builder sent = HttpRequest.newBuilder(request, (_, _) -> true)
                .setHeader("User-Agent", "lading")
                .timeout(uploads ? remaining() : patience());
        proxy.flatMap(Proxies::authorization).ifPresent(value -> sent.setHeader("Proxy-Authorization", value));
        return clientsByProxy
                .computeIfAbsent(proxy, this::client)
                .send(
                        sent.build(),
                        head -> BodySubscribers.mapping(
                                BodyHandlers.ofInputStream().apply(head),
                                body -> new ImpatientStream(body, this::patience)));
    }

    private HttpClient client(Optional<URI> proxy) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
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
