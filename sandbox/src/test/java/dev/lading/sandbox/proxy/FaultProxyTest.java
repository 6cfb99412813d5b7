package dev.lading.sandbox.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultProxyTest {
    private static final String WATCH = "--raw=/api/v1/namespaces?watch=true&resourceVersion=0";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Sandbox sandbox = Sandbox.shared();
    private final FaultProxy proxy = FaultProxy.start(sandbox, Faults.none());

    FaultProxyTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        proxy.close();
    }

    private CommandResult kubectl(String... arguments) {
        return sandbox.kubectl(Stream.concat(Stream.of("--kubeconfig=" + proxy.kubeconfig()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private CompletableFuture<CommandResult> openWatch() {
        var watch =
                CompletableFuture.supplyAsync(() -> kubectl("get", WATCH), Executors.newVirtualThreadPerTaskExecutor());
        await().atMost(PATIENCE).until(() -> proxy.openWatches() == 1);
        return watch;
    }

    @ParameterizedTest
    @CsvSource({
        "NONE,              passed,    created,          true",
        "TOO_MANY_REQUESTS, throttled, created,          true",
        "INTERNAL_ERROR,    broken,    answered 500,     false",
        "UNAVAILABLE,       away,      answered 503,     false",
        "RESET,             reset,     connection reset, false",
        "LOST_REPLY,        lost,      connection reset, true"
    })
    void aWriteMeetsItsFault(Fault fault, String name, String says, boolean lands) {
        proxy.use(Faults.atNth(1, Request::isWrite, _ -> fault));

        CommandResult result = kubectl("create", "configmap", "proxy-" + name);

        assertThat(result.stdout() + result.stderr()).contains(says);
        assertThat(sandbox.kubectl("get", "configmap", "proxy-" + name).exitCode() == 0)
                .isEqualTo(lands);
        assertThat(proxy.injected()).isEqualTo(fault == Fault.NONE ? Map.of() : Map.of(fault, 1));
    }

    @Test
    void theHookSeesTheNthWriteBeforeTheServerDoes() {
        CompletableFuture<String> atSecondWrite = new CompletableFuture<>();
        proxy.use(Faults.atNth(2, Request::isWrite, _ -> {
            atSecondWrite.complete(sandbox.kubectl("get", "configmaps").orThrow());
            return Fault.NONE;
        }));

        kubectl("create", "configmap", "hook-first").orThrow();
        kubectl("create", "configmap", "hook-second").orThrow();

        assertThat(atSecondWrite.getNow("")).contains("hook-first").doesNotContain("hook-second");
    }

    @Test
    void onlyALaterPageExpires() {
        proxy.use(Faults.seeded(1, 1, Set.of(Fault.EXPIRED_PAGE)));

        assertThat(kubectl("get", "namespaces").orThrow()).contains("kube-system");
        assertThat(kubectl("get", "namespaces", "--chunk-size=1").stderr()).contains("answered 410");
    }

    @Test
    void aWatchThatIsGoneGetsAnErrorEvent() {
        proxy.use(_ -> Fault.WATCH_GONE);

        assertThat(kubectl("get", WATCH).orThrow())
                .startsWith("{\"type\":\"ERROR\"")
                .contains("\"code\":410");
    }

    @Test
    void aWatchDeliversEventsAndEndsWithTheServers() {
        assertThat(kubectl("get", WATCH + "&timeoutSeconds=1").orThrow()).contains("ADDED", "kube-system");
    }

    @Test
    void anOpenWatchCanExpire() {
        var watch = openWatch();

        proxy.expireWatches();

        assertThat(watch)
                .succeedsWithin(PATIENCE)
                .satisfies(result -> assertThat(result.orThrow()).endsWith("\"code\":410}}\n"));
    }

    @Test
    void aSilencedWatchStaysOpenAndMissesChanges() throws IOException {
        var watch = openWatch();

        proxy.silenceWatches();
        kubectl("create", "namespace", "unheard-of").orThrow();

        assertThat(watch).isNotDone();
        proxy.close();
        assertThat(watch)
                .succeedsWithin(PATIENCE)
                .satisfies(result -> assertThat(result.stdout()).doesNotContain("unheard-of"));
    }
}
