package dev.lading.sandbox.standin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Gives each object of a kind its own {@link Role} on its own virtual thread. */
record Watcher(Api api, String path, String form, Supplier<Role> roles, Consumer<String> log) implements Runnable {
    private static final Duration AFTER_FAILURE = Duration.ofMillis(500);

    private record Actor(Thread thread, BlockingQueue<Resource> changes) {}

    /** Runs until interrupted, through server restarts and through times when the kind is not served. */
    @Override
    public void run() {
        try {
            while (true) {
                followOneWatch();
                Thread.sleep(Role.SOON);
            }
        } catch (InterruptedException closed) {
            // The sandbox is ending.
        }
    }

    private void followOneWatch() throws InterruptedException {
        Map<String, Actor> actors = new HashMap<>();
        try (Stream<JsonNode> events = api.watch(path, form)) {
            events.forEach(event -> dispatch(event, actors));
        } catch (IOException | UncheckedIOException | JacksonException cutOff) {
            // The next watch starts from the whole state again.
        } finally {
            actors.values().forEach(actor -> actor.thread().interrupt());
        }
    }

    private void dispatch(JsonNode event, Map<String, Actor> actors) {
        var object = new Resource(event.path("object"));
        switch (event.path("type").asString("")) {
            case "ADDED", "MODIFIED" ->
                actors.computeIfAbsent(object.uid(), _ -> newActor()).changes().add(object);
            case "DELETED" -> {
                Actor actor = actors.remove(object.uid());
                if (actor != null) {
                    actor.thread().interrupt();
                }
            }
            default -> log.accept(path + ": " + object.text("/message"));
        }
    }

    private Actor newActor() {
        var changes = new LinkedBlockingQueue<Resource>();
        return new Actor(Thread.startVirtualThread(() -> play(roles.get(), changes)), changes);
    }

    private void play(Role role, BlockingQueue<Resource> changes) {
        try {
            Resource latest = changes.take();
            String lastFailure = "";
            while (true) {
                while (!changes.isEmpty()) {
                    latest = changes.take();
                }
                Duration pause = AFTER_FAILURE;
                try {
                    pause = role.act(latest);
                } catch (IOException | RuntimeException e) {
                    String failure = path + " " + latest.name() + ": " + e;
                    if (!failure.equals(lastFailure)) {
                        log.accept(failure);
                    }
                    lastFailure = failure;
                }
                latest = Objects.requireNonNullElse(changes.poll(pause.toNanos(), TimeUnit.NANOSECONDS), latest);
            }
        } catch (InterruptedException gone) {
            // The object was deleted, or the watch ended.
        }
    }
}
