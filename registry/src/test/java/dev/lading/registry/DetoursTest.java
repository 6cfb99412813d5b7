package dev.lading.registry;

import static dev.lading.registry.Fixtures.names;
import static dev.lading.registry.TokenRegistry.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Redirects and retries. */
class DetoursTest extends TokenRegistryTest {
    private void redirectBlobs(String prefix) {
        registry.at(
                "/v2/app/blobs/",
                exchange -> answer(
                        exchange,
                        307,
                        "Location",
                        prefix + exchange.getRequestURI().getPath()));
    }

    @Test
    void theTokenFollowsARedirectWithinTheRegistry() throws IOException {
        push();
        redirectBlobs("/moved");
        registry.at("/moved/", registry::serve);

        assertThat(names(pull())).containsExactly("a");
    }

    @Test
    void aStoreGetsItsSignedAddressAsItIsAndNoToken() throws IOException {
        push();
        List<String> seen = new CopyOnWriteArrayList<>();
        try (var store = new TokenRegistry(AUTHORITY)) {
            redirectBlobs("https://" + store.host + "/bucket//a%2Fb");
            store.at("/bucket", exchange -> {
                String[] path = exchange.getRequestURI().getRawPath().split("/v2/app/blobs/", -1);
                seen.add(path[0] + " " + exchange.getRequestHeaders().getFirst("Authorization"));
                answer(exchange, 200, registry.content.get(path[1]));
            });

            assertThat(names(pull())).containsExactly("a");
        }
        assertThat(seen).containsExactly("/bucket//a%2Fb null");
    }

    @Test
    void aStoreThatAsksForALoginGetsNone() throws IOException {
        push();
        try (var store = new TokenRegistry(AUTHORITY)) {
            redirectBlobs("https://" + store.host);

            assertThatThrownBy(this::pull)
                    .hasMessageEndingWith("redirected to 127.0.0.1, which denied access (HTTP 401)");
            assertThat(store.granted).isEmpty();
        }
    }

    @Test
    void aCircleOfRedirectsEnds() {
        registry.at("/v2/app/", exchange -> answer(exchange, 302, "Location", "again"));

        assertThatThrownBy(this::pull).hasMessageEndingWith("redirects more than 10 times");
    }

    @ParameterizedTest
    @CsvSource({"429", "502", "503"})
    void aPassingFailureIsRiddenOut(int status) throws IOException {
        AtomicInteger requests = new AtomicInteger();
        registry.at("/v2/app/manifests/", exchange -> {
            if (requests.incrementAndGet() % 3 == 0) {
                registry.serve(exchange);
            } else {
                answer(exchange, status, "Retry-After", "0");
            }
        });

        push();

        assertThat(names(pull())).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({"0, 3", "3600, 1"})
    void aLastingFailureIsReported(String retryAfter, int tries) {
        AtomicInteger requests = new AtomicInteger();
        registry.at("/v2/app/", exchange -> {
            requests.incrementAndGet();
            answer(exchange, 429, "Retry-After", retryAfter);
        });

        assertThatThrownBy(this::pull).hasMessageEndingWith("HTTP 429");
        assertThat(requests).hasValue(tries);
    }
}
