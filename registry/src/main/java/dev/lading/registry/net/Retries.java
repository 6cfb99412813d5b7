package dev.lading.registry.net;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which replies are worth asking again for, and how soon. It rides out a hiccup, and leaves an outage to the caller. */
final class Retries {
    private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
    private static final List<Duration> PAUSES = List.of(Duration.ofMillis(500), Duration.ofMillis(1500));
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private Retries() {}

    /** Empty when the reply stands. A PATCH appends to an upload, so it is never sent twice. */
    static Optional<Duration> pauseAfter(HttpResponse<?> response, int retriesSoFar) {
        if (!PASSING.contains(response.statusCode())
                || retriesSoFar >= PAUSES.size()
                || response.request().method().equals("PATCH")) {
            return Optional.empty();
        }
        Duration pause = response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(PAUSES.get(retriesSoFar));
        return Optional.of(pause).filter(_ -> pause.compareTo(LONGEST_PAUSE) <= 0);
    }
}
