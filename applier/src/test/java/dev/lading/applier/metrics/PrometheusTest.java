package dev.lading.applier.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Yaml;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Json;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.CommandResult;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Against the real Prometheus and promtool. */
@Tag("tools")
class PrometheusTest {
    private static final Path MONITORING = Path.of(System.getProperty("lading.root"), "deploy", "monitoring");

    @TempDir
    Path folder;

    private int prometheusPort;

    @Test
    void seesAnUpgradeRiseToAHundredPercentAcrossARestart() throws Exception {
        try (Bed bed = new Bed()) {
            int port = freePort();
            Process prometheus = startPrometheus(port);
            try {
                Metrics first = new Metrics();
                try (var _ = MetricsServer.start("127.0.0.1:" + port, first);
                        Lading lading = connect(bed, first)) {
                    lading.apply(
                            () -> release(bed, "1.0.0", "0s"), bed.options().build());
                    awaitQuery("lading_progress_percent{version='1.0.0'} == 100");
                    var run = CompletableFuture.supplyAsync(
                            () -> lading.apply(
                                    () -> release(bed, "1.1.0", "2s"),
                                    bed.options().build()),
                            Thread::startVirtualThread);
                    awaitQuery("lading_progress_percent{version='1.1.0'} >= 25");
                    lading.stop();
                    assertThat(run.join().result()).isEqualTo(Outcome.Result.INTERRUPTED);
                }
                Metrics second = new Metrics();
                try (var server = MetricsServer.start("127.0.0.1:" + port, second);
                        Lading lading = connect(bed, second)) {
                    lading.apply(
                            () -> release(bed, "1.1.0", "2s"), bed.options().build());
                    server.awaitLastScrape(Duration.ofSeconds(30));
                }
                awaitQuery("max_over_time(lading_progress_percent{version='1.1.0'}[5m]) == 100");

                List<Integer> percents =
                        Json.items(query("lading_progress_percent{version='1.1.0'}[5m]"), "/0/values").stream()
                                .map(sample -> Integer.parseInt(sample.get(1).asString()))
                                .toList();
                assertThat(percents).isSorted().endsWith(100).anyMatch(percent -> percent > 0 && percent < 100);
                assertThat(first.scrape()).doesNotContainPattern("(percent|payload\\w*)\\{.*\"1\\.0\\.0\"");
            } finally {
                prometheus.destroyForcibly().waitFor();
            }
        }
    }

    @Test
    void promtoolFindsNothingWrongWithAnySeries() {
        assertThat(CommandResult.run(List.of("promtool", "check", "metrics"), everySeries()))
                .isEqualTo(new CommandResult(0, "", ""));
    }

    @Test
    void theAlertsFireWhenTheirTestsSay() throws IOException {
        JsonNode rules = PayloadReader.read(MONITORING.resolve("alerts.yaml"), ReadOptions.defaults())
                .manifests()
                .getFirst()
                .tree();
        Files.writeString(folder.resolve("rules.json"), rules.get("spec").toString());
        try (InputStream tests = getClass().getResourceAsStream("alert-tests.yaml")) {
            Files.copy(tests, folder.resolve("tests.yaml"));
        }

        assertThat(promtool("test", "rules", folder.resolve("tests.yaml").toString()))
                .contains("SUCCESS");
    }

    @Test
    void theDashboardAndAlertsAskOnlyForSeriesThatExist() throws IOException {
        var group = Json.object().put("name", "dashboard");
        String dashboard =
                Files.readString(MONITORING.resolve("dashboard.json")).replace("$__rate_interval", "1m");
        Json.MAPPER
                .readTree(dashboard)
                .findValues("expr")
                .forEach(query -> group.withArrayProperty("rules")
                        .addObject()
                        .put("record", "panel")
                        .set("expr", query));
        Path file = Files.writeString(folder.resolve("panels.json"), "{\"groups\": [" + group + "]}");
        assertThat(promtool("check", "rules", "--lint=none", file.toString())).contains("SUCCESS");

        Stream<String> asked = Pattern.compile("\\b(lading|cluster)_\\w+")
                .matcher(dashboard + Files.readString(MONITORING.resolve("alerts.yaml")))
                .results()
                .map(match -> match.group());
        assertThat(everySeries().lines().map(line -> line.split("[{ ]", 2)[0])).containsAll(asked.toList());
    }

    private static String everySeries() {
        Metrics metrics = new Metrics();
        MetricsTest.hearEverything(metrics);
        return metrics.scrape();
    }

    private static String promtool(String... arguments) {
        CommandResult result = CommandResult.run(
                Stream.concat(Stream.of("promtool"), Stream.of(arguments)).toList(), "");
        assertThat(result.exitCode()).as(result.stdout() + result.stderr()).isZero();
        return result.stdout();
    }

    private static Lading connect(Bed bed, Metrics metrics) {
        return Lading.connect(ClusterAddress.of(bed.sandbox.kubeconfig()), metrics);
    }

    private static Loaded release(Bed bed, String version, String delay) {
        return bed.payload(
                version,
                IntStream.rangeClosed(1, 4)
                        .boxed()
                        .flatMap(level -> Stream.of(
                                "0000_" + level + "0_app_deployment.yaml",
                                Yaml.deployment("app-" + level, "sandbox.lading.dev/delay: " + delay)))
                        .toArray(String[]::new));
    }

    private Process startPrometheus(int target) throws IOException {
        Path config = Files.writeString(
                folder.resolve("prometheus.yaml"),
                "scrape_configs: [{job_name: lading, scrape_interval: 200ms, static_configs: [{targets: ['127.0.0.1:"
                        + target + "']}]}]");
        prometheusPort = freePort();
        return new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:" + prometheusPort)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("prometheus.log").toFile())
                .start();
    }

    private void awaitQuery(String expression) {
        await(expression)
                .atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .until(() -> !query(expression).isEmpty());
    }

    private JsonNode query(String expression) throws IOException {
        URI uri = URI.create(
                "http://127.0.0.1:" + prometheusPort + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8));
        try (InputStream in = uri.toURL().openStream()) {
            return Json.MAPPER.readTree(in).at("/data/result");
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
