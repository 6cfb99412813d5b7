package dev.lading.bench.operator;

import dev.lading.payload.Json;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A fresh control plane, and operators that run against it through the launcher. */
final class Stage implements AutoCloseable {
    static final String NAMESPACE = "default";

    /** For the last status, the first lists and the collection after a pass. */
    static final Duration SETTLING = Duration.ofSeconds(30);

    private static final Duration LIMIT = Duration.ofMinutes(15);
    private static final Duration POLL = Duration.ofMillis(5);

    final Sandbox sandbox;
    private final Path launcher;
    private final List<Replica> replicas = new ArrayList<>();

    /** One {@code lading run}. */
    record Replica(Process process, Path log) {
        boolean said(String reason) {
            return timesSaid(reason) > 0;
        }

        long timesSaid(String reason) {
            try {
                String text = Files.readString(log);
                if (!process.isAlive()) {
                    throw new IllegalStateException("the operator exited:\n" + text);
                }
                return text.lines()
                        .filter(line -> line.contains("reason=" + reason + " "))
                        .count();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void signal(String name) {
            CommandResult.run(List.of("sh", "-c", "kill -" + name + " " + process.pid()), "")
                    .orThrow();
        }

        double cpuSeconds() {
            return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
        }

        double residentMegabytes() {
            String kibibytes = CommandResult.run(List.of("ps", "-o", "rss=", "-p", String.valueOf(process.pid())), "")
                    .orThrow();
            return Double.parseDouble(kibibytes.strip()) * 1024 / 1e6;
        }
    }

    /** Only a payload with workloads needs {@code controllers}. */
    Stage(Path launcher, boolean controllers) throws IOException, InterruptedException {
        this.launcher = launcher;
        this.sandbox = Sandbox.start(
                SandboxOptions.defaults().withControllerManager(controllers).withStandIn(controllers));
        if (launch(sandbox.directory().resolve("warm-up.log"), "warm-up").waitFor() != 0) {
            throw new IllegalStateException("lading warm-up failed");
        }
    }

    static void report(String what, String format, Object... figures) {
        System.out.println("| " + what + " | " + String.format(Locale.ROOT, format, figures) + " |");
    }

    static String name(int index) {
        return "object-" + index;
    }

    /** A release of that many ConfigMaps. */
    Path generate(int objects) throws IOException {
        return Files.writeString(
                sandbox.directory().resolve("payload.yaml"),
                IntStream.range(0, objects)
                        .mapToObj(index ->
                                "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: %s}, data: {value: shipped}}\n"
                                        .formatted(name(index), NAMESPACE))
                        .collect(Collectors.joining()));
    }

    /** Returns once the operator has logged that reason. */
    Replica start(Path payload, String reason) throws IOException, InterruptedException {
        Path log = sandbox.directory().resolve("operator-" + replicas.size() + ".log");
        Replica replica = new Replica(
                launch(
                        log,
                        "run",
                        payload.toString(),
                        "--kubeconfig=" + sandbox.kubeconfig(),
                        "--metrics-address=127.0.0.1:0"),
                log);
        replicas.add(replica);
        until("the operator logs " + reason, () -> replica.said(reason));
        return replica;
    }

    /** Changes the first value of a ConfigMap, or deletes it, and returns the seconds until a watch shows it restored. */
    double disturb(String namespace, String name, boolean delete) throws InterruptedException {
        var object = sandbox.client().configMaps().inNamespace(namespace).withName(name);
        ConfigMap before = object.get();
        CompletableFuture<Long> restored = new CompletableFuture<>();
        Watcher<ConfigMap> watcher = new Watcher<>() {
            @Override
            public void eventReceived(Action action, ConfigMap now) {
                if (action != Action.DELETED
                        && now.getData().equals(before.getData())
                        && !now.getMetadata()
                                .getResourceVersion()
                                .equals(before.getMetadata().getResourceVersion())) {
                    restored.complete(System.nanoTime());
                }
            }

            @Override
            public void onClose(WatcherException cause) {
                restored.completeExceptionally(cause);
            }
        };
        ObjectNode edit = Json.object();
        edit.putObject("data").put(before.getData().keySet().iterator().next(), "edited");
        PatchContext byHand = PatchContext.of(PatchType.JSON_MERGE);
        byHand.setFieldManager("kubectl-edit");
        try (var _ = object.watch(watcher)) {
            long start = System.nanoTime();
            var _ = delete ? object.delete() : object.patch(byHand, edit.toString());
            return (restored.get(2, TimeUnit.MINUTES) - start) / 1e9;
        } catch (ExecutionException | TimeoutException e) {
            throw new IllegalStateException("ConfigMap " + namespace + "/" + name + " was not restored", e);
        }
    }

    /** From the audit log. */
    long writesBesideTheLease(Instant since) {
        return sandbox.audit().stream()
                .filter(entry -> entry.userAgent().equals("lading")
                        && entry.isWrite()
                        && !entry.resource().equals("leases")
                        && !entry.received().isBefore(since))
                .count();
    }

    static void until(String what, BooleanSupplier holds) throws InterruptedException {
        Instant deadline = Instant.now().plus(LIMIT);
        while (!holds.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("gave up waiting until " + what);
            }
            Thread.sleep(POLL);
        }
    }

    @Override
    public void close() {
        replicas.forEach(replica -> replica.process().destroyForcibly().onExit().join());
        sandbox.close();
    }

    private Process launch(Path log, String... words) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(words))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment()
                .put("LADING_CACHE_DIR", sandbox.directory().resolve("cache").toString());
        return builder.start();
    }
}
