package dev.lading.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.payload.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Headless Chromium through chromedriver, both from PATH. It can resolve no host name. */
final class Browser implements AutoCloseable {
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String base;

    Browser(Path profile) throws IOException {
        driver = new ProcessBuilder("chromedriver", "--port=0")
                .redirectErrorStream(true)
                .start();
        BufferedReader output = driver.inputReader(UTF_8);
        base = "http://127.0.0.1:"
                + output.lines()
                        .map(STARTED::matcher)
                        .filter(Matcher::find)
                        .findFirst()
                        .orElseThrow()
                        .group(1);
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        var wanted = Map.of("goog:chromeOptions", Map.of("args", flags), "timeouts", Map.of("implicit", 20_000));
        try {
            base += "/session/"
                    + Json.text(post("/session", Map.of("capabilities", Map.of("alwaysMatch", wanted))), "/sessionId");
        } catch (RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    void open(String url) {
        post("/url", Map.of("url", url));
    }

    void click(String selector) {
        JsonNode found = post("/element", Map.of("using", "css selector", "value", selector));
        post("/element/" + found.values().iterator().next().asString() + "/click", Map.of());
    }

    JsonNode run(String script, Object... arguments) {
        return post("/execute/sync", Map.of("script", script, "args", arguments));
    }

    /** What a reader sees of that element, on one line. */
    String text(String selector) {
        return run("return document.querySelector(arguments[0]).innerText", selector)
                .asString()
                .replaceAll("\\s+", " ");
    }

    void awaitText(String selector, String... parts) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(text(selector)).contains(parts));
    }

    /** The console's warnings and errors since the last call, which include what the content policy blocked. */
    List<String> complaints() {
        return post("/se/log", Map.of("type", "browser")).findValuesAsString("message");
    }

    @Override
    public void close() {
        HttpRequest quit = HttpRequest.newBuilder(URI.create(base))
                .DELETE()
                .timeout(Duration.ofSeconds(10))
                .build();
        client.sendAsync(quit, HttpResponse.BodyHandlers.discarding())
                .exceptionally(_ -> null)
                .join();
        List<ProcessHandle> started = driver.descendants().toList();
        started.forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly().onExit().join();
        client.close();
    }

    private JsonNode post(String path, Map<String, ?> body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + path))
                .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body)))
                .build();
        HttpResponse<String> response =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.MAPPER.readTree(response.body()).path("value");
    }
}
