package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.operator.runtime.LogEntry;
import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.options.Options;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.updates.Requests;
import dev.lading.payload.Json;
import dev.lading.registry.SourceOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.node.ObjectNode;

/** A bed with operators, payload folders and ways to wait for what they report. */
final class Scene implements AutoCloseable {
    static final String SECRET = "hunter2-correct-horse";

    final Bed bed;
    final Requests requests;
    final Path folder;
    final List<Replica> replicas = new ArrayList<>();

    Scene(Path folder, Bed bed) {
        this.folder = folder;
        this.bed = bed;
        this.requests = new Requests(bed.lading, bed.name);
    }

    static String configMap(String name, String value) {
        return "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: '%s'}}\n"
                .formatted(name, value);
    }

    /** {@code annotations} script the stand-in. */
    static String deployment(String name, String annotations) {
        return """
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: %1$s}
                spec:
                  replicas: 1
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s}, annotations: {%2$s}}
                    spec: {containers: [{name: main, image: example.invalid/main}]}
                """.formatted(name, annotations);
    }

    /** A release whose ConfigMap {@code settings} holds its version, with these manifests after it. */
    Path release(String version, String more, String... previous) {
        return write(folder.resolve(version), version, more, previous);
    }

    Path write(Path directory, String version, String more, String... previous) {
        ObjectNode metadata =
                Json.object().put("kind", "cincinnati-metadata-v0").put("version", version);
        Arrays.stream(previous).forEach(metadata.putArray("previous")::add);
        file(directory.resolve("release-metadata"), metadata.toString());
        file(directory.resolve("all.yaml"), bed.text(configMap("settings", version) + more));
        return directory;
    }

    static Path file(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Replica run(Object payload, Path... keys) {
        return run(bed.sandbox.kubeconfig(), bed.options(), payload, keys);
    }

    Replica run(Path kubeconfig, Options.Builder options, Object payload, Path... keys) {
        SourceOptions sources = SourceOptions.defaults().withKeys(List.of(keys));
        Replica replica = new Replica(
                kubeconfig, new Settings(options.build(), sources, payload.toString(), null, Replica.QUICK));
        replicas.add(replica);
        return replica;
    }

    void until(String what, Callable<Boolean> holds) {
        try {
            await(what)
                    .atMost(Duration.ofSeconds(60))
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .ignoreExceptions()
                    .until(holds);
        } catch (ConditionTimeoutException e) {
            throw new AssertionError("never: " + what + "\n" + said() + "\n" + bed.lading.status(bed.name), e);
        }
    }

    /** Lets an operator's loop go round a few times, for what must not happen. */
    void turns(Replica replica) {
        int before = replica.calls.size();
        until(
                "more turns",
                () -> replica.calls.stream()
                                .skip(before)
                                .filter(call -> call.method().equals("GET"))
                                .count()
                        >= 8);
    }

    void reaches(String version) {
        until("completed " + version, () -> {
            HistoryEntry latest = bed.status().history().getFirst();
            return latest.completed() && latest.version().equals(version);
        });
    }

    Condition condition(String type, String status, String words) {
        AtomicReference<Condition> found = new AtomicReference<>();
        until(type + "=" + status + " saying " + words, () -> {
            found.set(bed.status().condition(type).orElseThrow());
            return found.get().status().equals(status) && found.get().message().contains(words);
        });
        return found.get();
    }

    void lacks(String type) {
        until("no " + type, () -> bed.status().condition(type).isEmpty());
    }

    List<String> versions() {
        return bed.status().history().reversed().stream()
                .map(HistoryEntry::version)
                .toList();
    }

    String value(String configMap) {
        return bed.configMap(configMap)
                .map(found -> Json.text(found, "/data/value"))
                .orElse("(absent)");
    }

    void holds(String configMap, String value) {
        until(configMap + " holds " + value, () -> value(configMap).equals(value));
    }

    void edit(String configMap, String manager, String value) {
        bed.api.patch(bed.path("v1", "configmaps", configMap), manager, Terse.json("{data: {value: '%s'}}", value));
    }

    String versionPath() {
        return "/apis/config.openshift.io/v1/clusterversions/" + bed.name;
    }

    void patchVersion(String terse) {
        bed.api.patch(versionPath(), "test", Terse.json(bed.text(terse)));
    }

    String said() {
        return replicas.stream()
                .flatMap(replica -> replica.log.stream())
                .map(LogEntry::toString)
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void close() {
        replicas.forEach(Replica::close);
        bed.close();
        assertThat(said()).doesNotContain("a fault in Lading", SECRET);
    }
}
