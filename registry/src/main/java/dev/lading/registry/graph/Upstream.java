package dev.lading.registry.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.SemVer;
import dev.lading.registry.graph.GraphException.Reason;
import dev.lading.registry.net.CappedStream;
import dev.lading.registry.net.NetworkFailures;
import dev.lading.registry.net.Proxies;
import dev.lading.registry.net.Web;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where update graphs come from.
 *
 * @param location an http, https or file URL, or a path
 * @param authorities PEM certificates to trust beside the Java runtime's
 */
public record Upstream(String location, @Nullable Path authorities, Map<String, String> environment, Duration timeout) {
    private static final int MAX_BYTES = 32 << 20;

    /**
     * What a cluster asks.
     *
     * @param architecture Go's name for it, or "multi"
     */
    public record Query(String channel, String version, String clusterId, String architecture) {}

    public static Upstream of(String location) {
        return new Upstream(location, null, System.getenv(), Duration.ofSeconds(60));
    }

    /** The channel's graph, which holds the query's version. Throws {@link GraphException}. */
    public UpdateGraph fetch(Query query) {
        if (query.channel.isEmpty()) {
            throw new GraphException(Reason.NO_CHANNEL, "The update channel has not been configured.");
        } else if (location.isEmpty()) {
            throw new GraphException(Reason.NO_UPSTREAM, "No update service has been configured in spec.upstream.");
        } else if (query.version.isEmpty()) {
            throw new GraphException(Reason.NO_CURRENT_VERSION, "The cluster has no version yet.");
        } else if (SemVer.parse(query.version).isEmpty()) {
            throw new GraphException(
                    Reason.INVALID_CURRENT_VERSION, "The cluster's version is not a semantic version.");
        }
        UpdateGraph graph = UpdateGraph.parse(read(query), query.channel);
        graph.require(query.version);
        return graph;
    }

    private byte[] read(Query query) {
        try {
            if (location.matches("https?://.*")) {
                return download(query);
            }
            boolean url = location.startsWith("file:") || location.contains("://");
            Path file = url ? Path.of(fileUrl()) : Path.of(location);
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                throw GraphException.unable(Reason.REMOTE_FAILED, "cannot read " + file);
            }
            return body(Files.newInputStream(file));
        } catch (IllegalArgumentException _) {
            throw new GraphException(Reason.INVALID_URI, "The upstream is not an http, https or file URL, or a path.");
        } catch (IOException e) {
            throw GraphException.unable(Reason.REMOTE_FAILED, NetworkFailures.explain(e));
        }
    }

    private URI fileUrl() {
        if (!location.startsWith("file:")) {
            throw new IllegalArgumentException();
        }
        return URI.create(location);
    }

    private byte[] download(Query query) throws IOException {
        String base = location.replaceFirst("#.*", "");
        URI url = URI.create(base + (base.contains("?") ? "&" : "?") + "arch=" + encode(query.architecture)
                + "&channel=" + encode(query.channel) + "&id=" + encode(query.clusterId) + "&version="
                + encode(query.version));
        var request = HttpRequest.newBuilder(url).header("Accept", "application/json");
        if (url.getUserInfo() != null) {
            request.header("Authorization", Proxies.basic(url.getUserInfo()));
        }
        try (Web web =
                new Web(authorities, environment, timeout, _ -> url.getScheme().equals("http"))) {
            var response = web.send(request.build());
            if (response.statusCode() != 200) {
                throw GraphException.unable(Reason.RESPONSE_FAILED, "unexpected HTTP status: " + response.statusCode());
            }
            return body(response.body());
        }
    }

    private static byte[] body(InputStream content) {
        try (InputStream capped = new CappedStream(content, MAX_BYTES, "the graph")) {
            return capped.readAllBytes();
        } catch (IOException e) {
            throw GraphException.unable(Reason.RESPONSE_FAILED, NetworkFailures.explain(e));
        }
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }

    /** Leaves out the location and the environment, either of which may hold a password. */
    @Override
    public String toString() {
        return "Upstream";
    }
}
