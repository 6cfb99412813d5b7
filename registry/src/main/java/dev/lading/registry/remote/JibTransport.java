package dev.lading.registry.remote;

import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.LowLevelHttpRequest;
import com.google.api.client.http.LowLevelHttpResponse;
import com.google.cloud.tools.jib.api.LogEvent;
import com.google.cloud.tools.jib.http.FailoverHttpClient;
import dev.lading.registry.image.ImageStore;
import dev.lading.registry.net.CappedStream;
import dev.lading.registry.net.NetworkFailures;
import dev.lading.registry.net.Proxies;
import dev.lading.registry.net.Web;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Carries Jib's requests, because its own transport takes no private CA, has no size limits, and allows plain HTTP
 * only together with unverified TLS.
 */
final class JibTransport extends HttpTransport {
    private final Web web;
    private final boolean local;
    private final Set<String> plainHosts = new HashSet<>();
    private Optional<byte[]> lastDocument = Optional.empty();
    private boolean streaming;

    /** A failure whose message is already fit to show. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    JibTransport(Web web, boolean local) {
        this.web = web;
        this.local = local;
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

    /** The last reply's body, if it was a 200. Jib's typed manifests drop fields, and a digest is of the exact bytes. */
    Optional<byte[]> lastDocument() {
        return lastDocument;
    }

    /** While set, a successful reply is passed on as it arrives, and its reader bounds it. */
    void streaming(boolean on) {
        streaming = on;
    }

    /** Plain HTTP stays on this machine, and a remote registry cannot redirect to it. */
    static boolean permits(URI url, boolean registryIsLocal) {
        return "https".equals(url.getScheme()) || (registryIsLocal && Proxies.isLoopback(url.getHost()));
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
                    return receive(send(request, URI.create(url).normalize()));
                } catch (IOException e) {
                    throw new Failure(NetworkFailures.explain(e));
                } catch (IllegalArgumentException _) {
                    throw new Failure("the registry's address, or one that it gave, is not a URL");
                }
            }
        };
    }

    private HttpResponse<InputStream> send(HttpRequest.Builder request, URI url) throws IOException {
        request.uri(url);
        if (!permits(url, local)) {
            throw new Failure("refusing plain HTTP to " + url.getAuthority() + "; it is allowed only on loopback");
        }
        URI plain = URI.create(url.toString().replaceFirst("^https", "http"));
        if (!plainHosts.contains(url.getAuthority())) {
            try {
                return web.send(request);
            } catch (SSLException e) {
                if (!permits(plain, local) || !String.valueOf(e.getMessage()).contains("plaintext")) {
                    throw e;
                }
                plainHosts.add(url.getAuthority());
            }
        }
        return web.send(request.uri(plain));
    }

    private LowLevelHttpResponse receive(HttpResponse<InputStream> response) throws IOException {
        if (streaming && response.statusCode() == 200) {
            return new Reply(response, response.body());
        }
        try (InputStream body = new CappedStream(response.body(), ImageStore.DOCUMENT_BYTES, "the registry's reply")) {
            byte[] content = body.readAllBytes();
            lastDocument = response.statusCode() == 200 ? Optional.of(content) : Optional.empty();
            return new Reply(response, new ByteArrayInputStream(content));
        }
    }

    private static final class Reply extends LowLevelHttpResponse {
        private final HttpResponse<?> response;
        private final InputStream body;
        private final List<Map.Entry<String, String>> headers;

        Reply(HttpResponse<?> response, InputStream body) {
            this.response = response;
            this.body = body;
            this.headers = response.headers().map().entrySet().stream()
                    .flatMap(header -> header.getValue().stream().map(value -> Map.entry(header.getKey(), value)))
                    .toList();
        }

        @Override
        public InputStream getContent() {
            return body;
        }

        @Override
        public @Nullable String getContentEncoding() {
            return null;
        }

        @Override
        public long getContentLength() {
            return response.headers().firstValueAsLong("Content-Length").orElse(-1);
        }

        @Override
        public @Nullable String getContentType() {
            return null;
        }

        @Override
        public @Nullable String getStatusLine() {
            return null;
        }

        @Override
        public int getStatusCode() {
            return response.statusCode();
        }

        @Override
        public @Nullable String getReasonPhrase() {
            return null;
        }

        @Override
        public int getHeaderCount() {
            return headers.size();
        }

        @Override
        public String getHeaderName(int index) {
            return headers.get(index).getKey();
        }

        @Override
        public String getHeaderValue(int index) {
            return headers.get(index).getValue();
        }
    }
}
