package dev.lading.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.options.Options;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.exit.Failure;
import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.Json;
import dev.lading.registry.Loaded;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Serves the page for one release, on loopback. */
public final class UiServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int MAX_BODY = 8192;
    private static final Pattern ASSET = Pattern.compile("/([a-z]+\\.(html|css|js|svg))");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private record Reply(int code, String type, String body) {
        static Reply json(int code, JsonNode body) {
            return new Reply(code, "application/json", Json.MAPPER.writeValueAsString(body));
        }

        static Reply error(int code, String message) {
            return json(code, Json.object().put("error", message));
        }
    }

    private final HttpServer server;
    private final ReleaseView view;
    private final Session session;

    private UiServer(HttpServer server, ReleaseView view) {
        this.server = server;
        this.view = view;
        this.session = new Session(server.getAddress().getPort());
        server.createContext("/", this::handle);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    /** On a free port. The release need not exist yet. */
    public static UiServer start(ClusterAddress address, Options release) {
        return start(address, release, null, 0);
    }

    /** With the plan of a payload, if one is given. It fails now, not in the page, when the cluster cannot be read. */
    public static UiServer start(
            ClusterAddress address, Options release, @Nullable Supplier<Loaded> payload, int port) {
        ReleaseView view = new ReleaseView(address, release, payload);
        try {
            var _ = view.state();
            return new UiServer(bind(port), view);
        } catch (RuntimeException e) {
            view.close();
            throw e;
        }
    }

    /** The link, which works once. Its token is a fragment, so only the page's script can spend it. */
    public String url() {
        return "http://" + HOST + ":" + server.getAddress().getPort() + "/#" + session.token();
    }

    /** Asks the desktop to open the link, unless nobody sits at the terminal. */
    public void openInBrowser(Terminal terminal) {
        if (terminal.window().isEmpty()) {
            return;
        }
        String opener = System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open";
        try {
            new ProcessBuilder(opener, url())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectErrorStream(true)
                    .start()
                    .getOutputStream()
                    .close();
        } catch (IOException _) {
            terminal.warn("There is no " + opener + " here, so open the link yourself.");
        }
    }

    @Override
    public void close() {
        server.stop(0);
        view.close();
    }

    private static HttpServer bind(int port) {
        try {
            return HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(HOST), port), 0);
        } catch (IOException | IllegalArgumentException e) {
            throw new CommandException(
                    Exit.USAGE,
                    "cannot serve the page on port " + port + " (" + e.getMessage() + "); choose another --port");
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = answer(exchange);
            HEADERS.forEach(exchange.getResponseHeaders()::set);
            exchange.getResponseHeaders().set("Content-Type", reply.type());
            byte[] body = reply.body().getBytes(UTF_8);
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(reply.code(), -1);
            } else {
                exchange.sendResponseHeaders(reply.code(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestMethod();
        String path = exchange.getRequestURI().getPath();
        if (!Session.isFromOwnPage(method, exchange.getRequestHeaders())) {
            return Reply.error(403, "only Lading's own page may ask");
        }
        if (method.equals("GET") && !path.startsWith("/api/")) {
            return asset(path.equals("/") ? "/index.html" : path);
        }
        JsonNode body;
        try {
            body = Json.MAPPER.readTree(exchange.getRequestBody().readNBytes(MAX_BODY));
        } catch (JacksonException _) {
            return Reply.error(400, "the request is not JSON of at most " + MAX_BODY + " bytes");
        }
        String route = method + " " + path;
        if (route.equals("POST /api/session")) {
            return session.redeem(Json.text(body, "/token"), exchange.getResponseHeaders())
                    .map(key -> Reply.json(200, Json.object().put("key", key)))
                    .orElseGet(UiServer::signedOut);
        }
        return session.admits(exchange.getRequestHeaders()) ? call(route, body) : signedOut();
    }

    private Reply call(String route, JsonNode body) {
        try {
            return switch (route) {
                case "GET /api/state" -> Reply.json(200, view.state());
                case "GET /api/plan" -> Reply.json(200, view.plan());
                case "POST /api/pick" ->
                    Reply.json(
                            200,
                            view.pick(
                                    Json.text(body, "/version"),
                                    body.path("acceptsRisks").booleanValue(false)));
                case "POST /api/approve" -> Reply.json(200, view.approve(Json.text(body, "/image")));
                default -> Reply.error(404, "no such call");
            };
        } catch (RuntimeException e) {
            Failure failure = Failure.of(e);
            String text = Stream.concat(Stream.of(failure.message()), failure.details().stream())
                    .collect(Collectors.joining("\n"));
            return Reply.error(failure.exit() == Exit.FAILED ? 502 : 409, text);
        }
    }

    private static Reply signedOut() {
        return Reply.error(
                401, "this link has been used, or is not from this run. Start `lading ui` again for a new one");
    }

    private static Reply asset(String path) throws IOException {
        Matcher name = ASSET.matcher(path);
        try (InputStream in = name.matches() ? UiServer.class.getResourceAsStream(name.group(1)) : null) {
            return in == null
                    ? Reply.error(404, "no such file")
                    : new Reply(200, requireNonNull(TYPES.get(name.group(2))), new String(in.readAllBytes(), UTF_8));
        }
    }
}
