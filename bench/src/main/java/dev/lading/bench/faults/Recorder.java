package dev.lading.bench.faults;

import dev.lading.payload.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Watches a whole sandbox, outages included, and keeps what it sees by release. */
final class Recorder implements AutoCloseable {
    private static final Pattern RELEASE = Pattern.compile(Release.NAME_PATTERN);

    private final Rest rest;
    private final Map<String, List<Sighting>> byRelease = new ConcurrentHashMap<>();
    private final ExecutorService watchers = Executors.newVirtualThreadPerTaskExecutor();

    Recorder(Rest rest) {
        this.rest = rest;
        for (Kind kind : Kind.values()) {
            watchers.execute(new Follower(kind));
        }
    }

    List<Sighting> of(String release) {
        return List.copyOf(byRelease.getOrDefault(release, List.of()));
    }

    void forget(String release) {
        byRelease.remove(release);
    }

    @Override
    public void close() {
        watchers.shutdownNow();
    }

    private final class Follower implements Runnable {
        private final Kind kind;
        private final Map<String, JsonNode> present = new HashMap<>();
        private long revision;

        Follower(Kind kind) {
            this.kind = kind;
        }

        @Override
        public void run() {
            while (!watchers.isShutdown()) {
                try {
                    relist();
                    watch();
                } catch (IOException | UncheckedIOException | CompletionException | IllegalStateException outage) {
                    // The next list closes the gap.
                } catch (InterruptedException e) {
                    return;
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }

        private void relist() {
            JsonNode list = rest.get(kind.all());
            if (list.isMissingNode()) {
                throw new IllegalStateException(kind + " is not served yet");
            }
            Map<String, JsonNode> vanished = new HashMap<>(present);
            for (JsonNode object : Json.items(list, "/items")) {
                vanished.remove(Json.text(object, "/metadata/uid"));
                if (Sighting.revision(object) > revision) {
                    keep(new Sighting(kind, object, false, revision, Sighting.revision(object)));
                }
            }
            vanished.values().forEach(last -> keep(new Sighting(kind, last, true, revision, Sighting.revision(list))));
            revision = Sighting.revision(list);
        }

        private void watch() throws IOException, InterruptedException {
            try (Stream<String> lines = rest.lines(kind.all() + "?watch=true&resourceVersion=" + revision)) {
                lines.map(Json.MAPPER::readTree)
                        .takeWhile(event -> Sighting.revision(event.path("object")) > 0)
                        .forEach(event -> {
                            JsonNode object = event.path("object");
                            revision = Sighting.revision(object);
                            boolean deleted = Json.text(event, "/type").equals("DELETED");
                            keep(new Sighting(kind, object, deleted, revision, revision));
                        });
            }
        }

        private void keep(Sighting seen) {
            var _ = seen.deleted() ? present.remove(seen.uid()) : present.put(seen.uid(), seen.object());
            Matcher release = RELEASE.matcher(Json.text(seen.object(), "/metadata/namespace") + " " + seen.name());
            if (release.find()) {
                byRelease
                        .computeIfAbsent(release.group(), _ -> new CopyOnWriteArrayList<>())
                        .add(seen);
            }
        }
    }
}
