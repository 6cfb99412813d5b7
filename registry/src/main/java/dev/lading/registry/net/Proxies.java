package dev.lading.registry.net;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses a proxy from HTTPS_PROXY, HTTP_PROXY and NO_PROXY by the rules that kubectl and crane follow. */
public final class Proxies {
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");
    private static final Pattern NETWORK = Pattern.compile("(.*)/(\\d{1,3})");

    private Proxies() {}

    /** The proxy for a server, if any. Loopback is always dialled directly. */
    public static Optional<URI> choose(URI server, Map<String, String> environment) {
        String name = "https".equals(server.getScheme()) ? "HTTPS_PROXY" : "HTTP_PROXY";
        String proxy = variable(environment, name);
        String host = server.getHost().toLowerCase(Locale.ROOT);
        if (proxy.isEmpty() || isLoopback(host)) {
            return Optional.empty();
        }
        int port = Redirects.port(server);
        boolean exempt = Pattern.compile(",")
                .splitAsStream(variable(environment, "NO_PROXY").toLowerCase(Locale.ROOT))
                .anyMatch(entry -> exempts(entry.strip(), host, port));
        return exempt ? Optional.empty() : Optional.of(parse(proxy, name));
    }

    /** Throws IllegalArgumentException, naming the setting and not its value, which may hold a password. */
    public static URI parse(String url, String setting) {
        URI proxy;
        try {
            proxy = new URI(url.contains("://") ? url : "http://" + url);
        } catch (URISyntaxException _) {
            throw new IllegalArgumentException(setting + " is not a URL");
        }
        if (!"http".equals(proxy.getScheme()) || proxy.getHost() == null) {
            throw new IllegalArgumentException(
                    setting + " must be an http://HOST:PORT proxy; https:// and socks5:// proxies are not supported");
        }
        return proxy;
    }

    /** The Proxy-Authorization header, if the proxy's URL has a user. */
    public static Optional<String> authorization(URI proxy) {
        if (proxy.getUserInfo() == null) {
            return Optional.empty();
        }
        // Unless told otherwise before its first request, the JDK's client keeps passwords from a proxy.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
        return Optional.of(basic(proxy.getUserInfo()));
    }

    /** A header value for HTTP's Basic scheme. */
    public static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(StandardCharsets.UTF_8));
    }

    public static ProxySelector selector(Optional<URI> proxy) {
        return proxy.map(url -> InetSocketAddress.createUnresolved(url.getHost(), Redirects.port(url)))
                .map(ProxySelector::of)
                .orElse(HttpClient.Builder.NO_PROXY);
    }

    /** Decided from the text alone, so that no DNS answer can make a remote host count as local. */
    public static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || literal(host).filter(InetAddress::isLoopbackAddress).isPresent();
    }

    /** The address, if the host is written as one. */
    public static Optional<InetAddress> literal(String host) {
        try {
            return Optional.of(InetAddress.ofLiteral(host));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static String variable(Map<String, String> environment, String name) {
        String upper = environment.getOrDefault(name, "");
        return upper.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper;
    }

    private static boolean exempts(String entry, String host, int port) {
        Matcher network = NETWORK.matcher(entry);
        if (network.matches()) {
            return inNetwork(host, network.group(1), Integer.parseInt(network.group(2)));
        }
        Matcher withPort = HOST_AND_PORT.matcher(entry);
        if (withPort.matches()) {
            return withPort.group(2).equals(Integer.toString(port)) && exempts(withPort.group(1), host, port);
        }
        if (literal(entry).isPresent()) {
            return literal(entry).equals(literal(host));
        }
        if (entry.startsWith("*") || entry.startsWith(".")) {
            return host.endsWith(entry.replaceFirst("^\\*", ""));
        }
        return !entry.isEmpty() && (host.equals(entry) || host.endsWith("." + entry));
    }

    private static boolean inNetwork(String host, String base, int prefix) {
        byte[] address = literal(host).map(InetAddress::getAddress).orElse(new byte[0]);
        byte[] network = literal(base).map(InetAddress::getAddress).orElse(new byte[0]);
        int differingBits =
                new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength();
        return address.length > 0 && address.length == network.length && differingBits <= address.length * 8 - prefix;
    }
}
