package dev.lading.registry.remote;

import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.LowLevelHttpRequest;
import com.google.api.client.http.LowLevelHttpResponse;
import com.google.cloud.tools.jib.api.LogEvent;
import com.google.cloud.tools.jib.http.FailoverHttpClient;
import dev.lading.registry.image.ImageStore;
import dev.lading.registry.net.CappedStream;
import dev.lading.registry.net.NetworkFailures;
import dev.lading.registry.net.Redirects;
import dev.lading.registry.net.Web;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;

/**
 * Carries Jib's requests, because its own transport takes no private CA, has no size limits, and allows plain HTTP
 * only together with unverified TLS.
 */
final class JibTransport extends HttpTransport {
    private final Web web;
    private final Predicate<URI> plainAllowed;
    private final Set<String> plainHosts = new HashSet<>();
    private Optional<Document> lastDocument = Optional.empty();
    private boolean streaming;

    /** A whole reply of status 200. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Document(byte[] content, HttpHeaders headers) {}

    /** A failure whose message is already fit to show. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    JibTransport(Web web, Predicate<URI> plainAllowed) {
        this.web = web;
        this.plainAllowed = plainAllowed;
    }

    /** Jib keeps the constructor that takes a transport to itself. Its failover never fires: we throw no SSLException. */
    FailoverHttpClient client() {
        try {
            var constructor = FailoverHttpClient.class.getDeclaredConstructor(
                    boolean.class, boolean.class, Consumer.class, Supplier.class, Supplier.class, boolean.class);
            constructor.setAccessible(true);
            Consumer<LogEvent> silent = _ -> {};
            Supplier<HttpTransport> self = () -> this;
            return constructor.newInstance(true, true, silent, self, self, false);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of Jib takes no transport", e);
        }
    }

    /** The last reply, if it was a 200. Jib's typed manifests drop fields, and a digest is of the exact bytes. */
    Optional<Document> lastDocument() {
        return lastDocument;
    }

    /** While set, a successful reply is passed on as it arrives, and its reader bounds it. */
    void streaming(boolean on) {
        streaming = on;
    }

    @Override
    public boolean supportsMethod(String method) {
        return true;
    }

    @Override
    protected LowLevelHttpRequest buildRequest(String method, String url) {
        lastDocument = Optional.empty();
        HttpRequest.Builder request = HttpRequest.newBuilder();
        return new LowLevelHttpRequest() {
            @Override
            public void addHeader(String name, String value) throws Failure {
                try {
                    if (!name.equalsIgnoreCase("Accept-Encoding")) {
                        request.header(name, value);
                    }
                } catch (IllegalArgumentException _) {
                    throw new Failure("the " + name + " header would hold characters that HTTP cannot carry");
                }
            }

            @Override
            @SuppressWarnings("deprecation") // StreamingContent is what this interface hands over.
            public LowLevelHttpResponse execute() throws IOException {
                var body = new ByteArrayOutputStream();
                if (getStreamingContent() != null) {
                    getStreamingContent().writeTo(body);
                }
                if (getContentType() != null) {
                    request.header("Content-Type", getContentType());
                }
                request.method(method, BodyPublishers.ofByteArray(body.toByteArray()));
                try {
                    URI target = URI.create(url);
                    // Only the way from manifests/ to referrers/ is tidied. An upload's address must stay as it is.
                    return receive(send(request, method.equals("GET") ? target.normalize() : target));
                } catch (IOException e) {
                    throw new Failure(NetworkFailures.explain(e));
                } catch (IllegalArgumentException _) {
                    throw new Failure("the registry's address, or one that it gave, is not a URL");
                }
            }
        };
    }

    private HttpResponse<InputStream> send(HttpRequest.Builder request, URI url) throws IOException {
        URI plain = URI.create(url.toString().replaceFirst("^https", "http"));
        if (!plainHosts.contains(url.getAuthority())) {
            try {
                return exchange(request.uri(url).build());
            } catch (SSLException e) {
                if (!plainAllowed.test(plain) || !String.valueOf(e.getMessage()).contains("plaintext")) {
                    throw e;
                }
                plainHosts.add(url.getAuthority());
            }
        }
        return exchange(request.uri(plain).build());
    }

    /** Jib would answer the challenge of any host, so one that only stores blobs could ask for the password. */
    private HttpResponse<InputStream> exchange(HttpRequest request) throws IOException {
        HttpResponse<InputStream> response = web.send(request);
        if (Refusals.wantsLogin(response.statusCode()) && !Redirects.sameOrigin(request.uri(), response.uri())) {
            response.body().close();
            throw new Failure("the registry redirected to " + response.uri().getHost() + ", which denied access (HTTP "
                    + response.statusCode() + ")");
        }
        return response;
    }

    private LowLevelHttpResponse receive(HttpResponse<InputStream> response) throws IOException {
        if (streaming && response.statusCode() == 200) {
            return new JibReply(response, response.body());
        }
        try (InputStream body = new CappedStream(response.body(), ImageStore.DOCUMENT_BYTES, "the registry's reply")) {
            byte[] content = body.readAllBytes();
            lastDocument = response.statusCode() == 200
                    ? Optional.of(new Document(content, response.headers()))
                    : Optional.empty();
            return new JibReply(response, new ByteArrayInputStream(content));
        }
    }
}
