package dev.lading.applier.connect;

import dev.lading.registry.net.Proxies;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** The way to a cluster's server: its URL, the proxy on the way, and whom to trust there. */
final class Route {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

    private final URI server;
    private final Optional<URI> proxy;
    private final Optional<String> proxyAuthorization;
    private final TrustManager trust;
    private final List<SNIServerName> serverNames;
    private final boolean dialsByAddress;

    Route(Entry cluster, Map<String, String> environment) {
        server = server(cluster);
        trust = ServerTrust.of(cluster);
        String name = cluster.text("tls-server-name");
        try {
            proxy = cluster.text("proxy-url").isEmpty()
                    ? Proxies.choose(server, environment)
                    : Optional.of(Proxies.parse(cluster.text("proxy-url"), "proxy-url"));
            serverNames =
                    name.isEmpty() || Proxies.literal(name).isPresent() ? List.of() : List.of(new SNIHostName(name));
        } catch (IllegalArgumentException e) {
            throw cluster.problem(String.valueOf(e.getMessage()));
        }
        // The JDK announces the name that we choose only when the URL holds an address.
        dialsByAddress = !serverNames.isEmpty()
                && !name.equalsIgnoreCase(server.getHost())
                && Proxies.literal(server.getHost()).isEmpty();
        if (dialsByAddress && proxy.isPresent()) {
            throw cluster.problem("through a proxy, tls-server-name needs the server given as an IP address");
        }
        proxyAuthorization = proxy.flatMap(Proxies::authorization);
    }

    private static URI server(Entry cluster) {
        String text = cluster.text("server").replaceFirst("/+$", "");
        try {
            URI url = new URI(text.contains("://") ? text : "https://" + text);
            if (url.getHost() != null
                    && url.getUserInfo() == null
                    && url.getQuery() == null
                    && List.of("https", "http").contains(url.getScheme())) {
                return url;
            }
        } catch (URISyntaxException _) {
            // Reported below, without the text, which may hold a password.
        }
        throw cluster.problem("server must be a URL such as https://HOST:6443");
    }

    URI server() {
        return server;
    }

    boolean secure() {
        return server.getScheme().equals("https");
    }

    HttpRequest.Builder request(String pathAndQuery) throws IOException {
        if (!pathAndQuery.startsWith("/")) {
            throw new IllegalArgumentException("the path must start with a slash: " + pathAndQuery);
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base() + pathAndQuery));
        proxyAuthorization.ifPresent(value -> request.header("Proxy-Authorization", value));
        return request;
    }

    private String base() throws IOException {
        if (!dialsByAddress) {
            return server.toString();
        }
        String address = InetAddress.getByName(server.getHost()).getHostAddress();
        return server.getScheme() + "://" + (address.contains(":") ? "[" + address + "]" : address)
                + (server.getPort() > 0 ? ":" + server.getPort() : "") + server.getRawPath();
    }

    HttpClient client(@Nullable ClientCertificate certificate) {
        SSLContext tls = Trust.context(trust, certificate);
        SSLParameters parameters = tls.getDefaultSSLParameters();
        String[] suites = parameters.getCipherSuites();
        // AES is fast only under the C2 compiler, which a short run never gets to.
        Arrays.sort(suites, Comparator.comparing(suite -> !suite.contains("CHACHA20")));
        parameters.setCipherSuites(suites);
        if (!serverNames.isEmpty()) {
            parameters.setServerNames(serverNames);
        }
        return HttpClient.newBuilder()
                .version(secure() ? HttpClient.Version.HTTP_2 : HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .sslParameters(parameters)
                .proxy(Proxies.selector(proxy))
                .connectTimeout(CONNECT_TIMEOUT)
                // No callback of ours blocks, so handing each frame to a pool would only cost CPU.
                .executor(Runnable::run)
                .build();
    }
}
