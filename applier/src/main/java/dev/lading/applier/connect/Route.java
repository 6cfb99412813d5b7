package dev.lading.applier.connect;

import dev.lading.registry.net.Proxies;
import dev.lading.registry.net.Redirects;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.TrustManager;
import jdk.net.ExtendedSocketOptions;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/** The way to a cluster's server: its URL, the proxy on the way, and whom to trust there. */
final class Route {
    /** Probes keep a quiet watch open through NAT, and find a peer that is gone within half a minute. */
    private static final Map<SocketOption<Integer>, Integer> PROBES = Map.of(
            ExtendedSocketOptions.TCP_KEEPIDLE, 15,
            ExtendedSocketOptions.TCP_KEEPINTERVAL, 5,
            ExtendedSocketOptions.TCP_KEEPCOUNT, 3);

    private static final Pattern TARGET = Pattern.compile("/[!-~]*");

    private final URI server;
    private final String basePath;
    private final Optional<URI> proxy;
    private final String serverName;
    private final List<SNIServerName> announced;
    private final TrustManager trust;

    Route(Entry cluster, Map<String, String> environment) {
        server = server(cluster);
        basePath = URI.create(server.toASCIIString()).getRawPath();
        String name = cluster.text("tls-server-name");
        serverName = name.isEmpty() ? server.getHost() : name;
        trust = ServerTrust.of(cluster, serverName);
        try {
            proxy = cluster.text("proxy-url").isEmpty()
                    ? Proxies.choose(server, environment)
                    : Optional.of(Proxies.parse(cluster.text("proxy-url"), "proxy-url"));
            announced = name.matches("[^.:]+") ? List.of(new SNIHostName(name)) : List.of();
        } catch (IllegalArgumentException e) {
            throw cluster.problem(String.valueOf(e.getMessage()));
        }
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

    ClassicHttpRequest request(String method, String pathAndQuery) {
        if (!TARGET.matcher(pathAndQuery).matches()) {
            throw new IllegalArgumentException("the path must be encoded, and start with a slash: " + pathAndQuery);
        }
        return proxy.isPresent() && !secure()
                ? toProxy(addressed(method, server + pathAndQuery, server.getRawAuthority()))
                : addressed(method, basePath + pathAndQuery, server.getRawAuthority());
    }

    /** What a proxy must be asked before TLS can begin. */
    Optional<ClassicHttpRequest> tunnel() {
        String far = server.getHost() + ":" + Redirects.port(server);
        return proxy.filter(_ -> secure()).map(_ -> toProxy(addressed("CONNECT", far, far)));
    }

    private static ClassicHttpRequest addressed(String method, String target, String host) {
        ClassicHttpRequest request = new BasicClassicHttpRequest(method, null, null, target);
        request.addHeader("Host", host);
        request.addHeader("User-Agent", "lading");
        return request;
    }

    private ClassicHttpRequest toProxy(ClassicHttpRequest request) {
        proxy.flatMap(Proxies::authorization).ifPresent(value -> request.addHeader("Proxy-Authorization", value));
        return request;
    }

    /** Connects to the server, or to its proxy. */
    void dial(Socket tcp, Duration timeout) throws IOException {
        URI near = proxy.orElse(server);
        try {
            tcp.connect(new InetSocketAddress(near.getHost(), Redirects.port(near)), (int) timeout.toMillis());
        } catch (UnknownHostException | SocketException e) {
            throw (IOException) new ConnectException().initCause(e);
        }
        tcp.setTcpNoDelay(true);
        tcp.setKeepAlive(true);
        for (var probe : PROBES.entrySet()) {
            tcp.setOption(probe.getKey(), probe.getValue());
        }
    }

    Tls tls(@Nullable ClientCertificate certificate) {
        return new Tls(serverName, announced, trust, certificate);
    }
}
