package dev.lading.bench.faults;

import dev.lading.payload.Json;
import dev.lading.sandbox.proxy.FaultProxy;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One release, with a namespace, an API group, a folder and a fault proxy of its own. */
final class Release implements AutoCloseable {
    static final String NAME_PATTERN = "rel\\d{5}";
    static final String HOME = "lading-system";

    /** How the objects of the release's users are named. */
    static final String USERS = "users-";

    private final Stage stage;
    private final String name;
    private final Path folder;
    private final FaultProxy proxy;
    private final Map<Edition, Path> payloads = new HashMap<>();
    private final AtomicInteger actors = new AtomicInteger();

    Release(Stage stage, int serial) throws IOException {
        this.stage = stage;
        this.name = "rel%05d".formatted(serial);
        this.folder = Files.createDirectory(stage.sandbox().directory().resolve(name));
        this.proxy = FaultProxy.start(stage.sandbox(), Faults.none());
    }

    Stage stage() {
        return stage;
    }

    String name() {
        return name;
    }

    Path folder() {
        return folder;
    }

    FaultProxy proxy() {
        return proxy;
    }

    /** Writes the edition's files, once, and returns their folder. */
    synchronized String payload(Edition edition) {
        return payloads.computeIfAbsent(edition, _ -> edition.write(folder, name))
                .toString();
    }

    boolean hasCompleted(Edition edition) {
        JsonNode newest = stage.rest().get(clusterVersion()).at("/status/history/0");
        return Json.text(newest, "/version").equals(edition.version())
                && Json.text(newest, "/state").equals("Completed");
    }

    String newActor() {
        return name + "-" + actors.incrementAndGet();
    }

    String clusterVersion() {
        return Kind.CLUSTER_VERSION.all() + "/" + name;
    }

    String inventory() {
        return Kind.CONFIG_MAP.in(HOME) + "/" + name + ".inventory.0";
    }

    String lease() {
        return "/apis/coordination.k8s.io/v1/namespaces/" + HOME + "/leases/lading-" + name;
    }

    String crd() {
        return Kind.CRD.all() + "/widgets." + name + ".example.com";
    }

    String widgets(Edition edition) {
        return "/apis/%s.example.com/%s/namespaces/%1$s/widgets".formatted(name, edition.storage());
    }

    /** What users add after the install: instances of the CRD, and a ConfigMap with a copy of the owner mark. */
    void addUsersObjects(Edition installed) {
        stage.rest().create(Kind.CONFIG_MAP.in(name), """
                {"metadata": {"name": "%snotes", "labels": {"lading.dev/release": "%s"}},
                 "data": {"keep": "this"}}""".formatted(USERS, name));
        addWidgets(installed, "widget", 3);
    }

    /** By apply, since the server delays a plain create while a CRD is new. */
    void addWidgets(Edition installed, String stem, int count) {
        for (int i = 0; i < count; i++) {
            String widget = USERS + stem + "-" + i;
            stage.rest().apply(widgets(installed) + "/" + widget, """
                    {"apiVersion": "%s.example.com/%s", "kind": "Widget",
                     "metadata": {"name": "%s"}, "spec": {"size": %d}}""".formatted(name, installed.storage(), widget, i));
        }
    }

    /** Removes it, so that the server does not slow down. */
    @Override
    public void close() throws IOException {
        proxy.close();
        Stream.of(crd(), "/api/v1/namespaces/" + name, clusterVersion(), inventory(), lease())
                .forEach(stage.rest()::delete);
        stage.recorder().forget(name);
    }
}
