package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;

/** Writes kubeconfigs, and the files that they name, into one folder. */
record Setup(Path folder) {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    void script(String name, String body) throws IOException {
        Files.setPosixFilePermissions(write(name, "#!/bin/sh\n" + body), PosixFilePermissions.fromString("rwx------"));
    }

    /** The arguments are the insides of YAML flow mappings. */
    Path kubeconfig(String cluster, String user) throws IOException {
        return write("config", """
                current-context: c
                contexts: [{name: c, context: {cluster: k, user: u}}]
                clusters: [{name: k, cluster: {%s}}]
                users: [{name: u, user: {%s}}]
                """.formatted(cluster, user));
    }

    Connection open(String cluster, String user) throws IOException {
        return Connection.open(new ClusterAddress(kubeconfig(cluster, user), null, Map.of("PATH", "/usr/bin:/bin")));
    }

    static Response get(Connection connection, String path) throws IOException, InterruptedException {
        return connection.send("GET", path, Map.of(), null, PATIENCE);
    }

    static String text(Response response) {
        return new String(response.body(), UTF_8);
    }
}
