package dev.lading.applier.updates;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.DesiredUpdate;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Release;
import dev.lading.applier.status.Transitions;
import dev.lading.registry.graph.GraphException;
import dev.lading.registry.graph.UpdateGraph;
import dev.lading.registry.graph.Upstream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a channel's graph at hand. It is fetched in the background, so that a stalled service holds nothing up. */
public final class Channel implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(30);
    /** How long a graph stands in for a service that fails. */
    private static final Duration SHELF_LIFE = Duration.ofHours(24);

    private static final Set<GraphException.Reason> ABOUT_THE_VERSION = Set.of(
            GraphException.Reason.VERSION_NOT_FOUND,
            GraphException.Reason.NO_CURRENT_VERSION,
            GraphException.Reason.INVALID_CURRENT_VERSION);

    /** {@code versions} are tried in turn for a graph that holds one; the first is the release's own. */
    private record Question(String upstream, String channel, String clusterId, List<String> versions) {
        static Question of(ClusterVersion version) {
            List<String> versions = Stream.of(
                            Optional.of(version.desired().map(Release::version).orElse("")),
                            version.lastCompleted().map(HistoryEntry::version),
                            version.desiredUpdate().map(DesiredUpdate::version).filter(name -> !name.isEmpty()))
                    .flatMap(Optional::stream)
                    .distinct()
                    .toList();
            return new Question(version.upstream(), version.channel(), version.clusterId(), versions);
        }

        boolean sameChannel(Question other) {
            return upstream.equals(other.upstream) && channel.equals(other.channel);
        }
    }

    /** Without a {@code reason}, the service knew the release's version. */
    private record Answer(
            Question question, @Nullable UpdateGraph graph, Instant graphAt, String reason, String message) {}

    private final @Nullable Path authorities;
    private final Duration interval;
    private final Consumer<Optional<Instant>> answered;
    private @Nullable Question asked;
    private @Nullable Thread fetching;
    private @Nullable Answer answer;

    /** {@code answered} is told of every answer, with its time if it was a success. */
    public Channel(@Nullable Path authorities, Duration interval, Consumer<Optional<Instant>> answered) {
        this.authorities = authorities;
        this.interval = interval;
        this.answered = answered;
    }

    /** Asks what this ClusterVersion has to ask, from now on. */
    public synchronized void follow(ClusterVersion version) {
        Question question = Question.of(version);
        if (question.equals(asked)) {
            return;
        }
        close();
        asked = question;
        if (answer != null && !answer.question().sameChannel(question)) {
            answer = null;
        }
        fetching = Thread.ofVirtual().name("channel").start(() -> keepAsking(question));
    }

    public synchronized @Nullable UpdateGraph graph() {
        return answer == null ? null : answer.graph();
    }

    /** Whether this channel has been asked at all. Until then, a missing graph says nothing about paths. */
    public synchronized boolean hasAnswer() {
        return answer != null;
    }

    /** Whether the answer is to the question as it stands. */
    public synchronized boolean current() {
        return answer != null && answer.question().equals(asked);
    }

    /** Puts the updates and the RetrievedUpdates condition into a status. */
    public synchronized ClusterVersion describe(ClusterVersion version, Instant now) {
        if (answer == null) {
            return version;
        }
        ClusterVersion offered = AvailableUpdates.write(version, answer.graph(), now);
        String status = answer.reason().isEmpty() ? Condition.TRUE : Condition.FALSE;
        return Transitions.set(offered, Condition.RETRIEVED_UPDATES, status, answer.reason(), answer.message(), now);
    }

    /** Drops a graph that no status can hold, until the next answer. */
    public synchronized void reject(String why) {
        if (answer != null) {
            answer = new Answer(
                    answer.question(),
                    null,
                    answer.graphAt(),
                    GraphException.Reason.RESPONSE_INVALID.toString(),
                    "Unable to retrieve available updates: " + why);
        }
    }

    @Override
    public synchronized void close() {
        if (fetching != null) {
            fetching.interrupt();
        }
    }

    private void keepAsking(Question question) {
        try {
            while (true) {
                Answer fresh = fetch(question);
                if (!record(fresh)) {
                    return;
                }
                boolean retrieved = fresh.reason().isEmpty();
                answered.accept(Optional.of(fresh.graphAt()).filter(_ -> retrieved));
                Thread.sleep(retrieved ? interval : Collections.min(List.of(interval, AFTER_FAILURE)));
            }
        } catch (InterruptedException | CancellationException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean record(Answer fresh) {
        if (Thread.currentThread().isInterrupted()) {
            return false;
        }
        Answer old = answer;
        boolean outage =
                ABOUT_THE_VERSION.stream().noneMatch(reason -> fresh.reason().equals(reason.toString()));
        answer = fresh.graph() == null
                        && outage
                        && old != null
                        && old.graphAt().plus(SHELF_LIFE).isAfter(fresh.graphAt())
                ? new Answer(fresh.question(), old.graph(), old.graphAt(), fresh.reason(), fresh.message())
                : fresh;
        return true;
    }

    private Answer fetch(Question question) {
        Upstream upstream = new Upstream(question.upstream(), authorities, System.getenv(), TIMEOUT);
        String architecture =
                System.getProperty("os.arch").replace("x86_64", "amd64").replace("aarch64", "arm64");
        UpdateGraph graph = null;
        GraphException first = null;
        for (String version : question.versions()) {
            try {
                graph = upstream.fetch(
                        new Upstream.Query(question.channel(), version, question.clusterId(), architecture));
                break;
            } catch (GraphException e) {
                boolean aboutTheVersion = ABOUT_THE_VERSION.contains(e.reason());
                first = first == null || !aboutTheVersion ? e : first;
                if (!aboutTheVersion) {
                    break;
                }
            }
        }
        return first == null
                ? new Answer(question, graph, Instant.now(), "", "")
                : new Answer(
                        question, graph, Instant.now(), first.reason().toString(), String.valueOf(first.getMessage()));
    }
}
