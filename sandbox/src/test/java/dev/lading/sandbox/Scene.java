package dev.lading.sandbox;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.awaitility.core.ConditionFactory;

/** A namespace of one test's own, and short ways to fill it. */
record Scene(Sandbox sandbox, String namespace) {
    static Scene in(Sandbox sandbox) {
        var scene = new Scene(sandbox, "t" + UUID.randomUUID().toString().substring(0, 8));
        scene.apply("""
                {apiVersion: v1, kind: Namespace, metadata: {name: NS}}
                ---
                {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
                """);
        return scene;
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(2)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(200));
    }

    /** NS in the text stands for the namespace. */
    CommandResult tryApply(String yaml) {
        return sandbox.kubectlWithInput(
                "---\n" + yaml.replace("NS", namespace),
                "apply",
                "--server-side",
                "--validate=false",
                "-n",
                namespace,
                "-f",
                "-");
    }

    void apply(String yaml) {
        tryApply(yaml).orThrow();
    }

    String kubectl(String... arguments) {
        var all = new ArrayList<>(List.of("-n", namespace));
        all.addAll(List.of(arguments));
        return sandbox.kubectl(all.toArray(String[]::new)).orThrow();
    }

    String get(String object, String jsonPath) {
        return kubectl("get", object, "-o", "jsonpath=" + jsonPath);
    }

    void waitFor(String condition, String object) {
        kubectl("wait", "--timeout=120s", "--for=" + condition, object);
    }

    void pod(String annotations, String spec) {
        apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: app, labels: {app: app}, annotations: {%s}}
                spec:
                  containers: [{name: main, image: "example.com/app:1", volumeMounts: [{name: data, mountPath: /data}]}]
                  %s
                """.formatted(annotations.replace("@", "sandbox.lading.dev/"), spec));
    }

    void pod(String annotations) {
        pod(annotations, "volumes: [{name: data, emptyDir: {}}]");
    }
}
