package dev.lading.bench;

import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Helm, with the objects as a chart. kubectl sends the CRDs that are new or changed: Helm never updates a chart's, and
 * kube-prometheus's would not fit in its release Secret.
 */
final class Helm implements Contestant {
    static final String NAME = "helm";

    private final Path program = Programs.find(NAME);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void perform(Request request, Shell shell) throws IOException, InterruptedException {
        if (request.action() != Action.APPLY) {
            throw new BenchFailure("Helm has nothing like " + request.action());
        }
        List<JsonNode> crds = request.release().changedSince(request.installed()).stream()
                .filter(Helm::isCrd)
                .toList();
        new Kubectl().apply(crds, request, shell);

        String home = shell.folder().resolve(NAME).toString();
        Map<String, String> caches = Map.of("HELM_CACHE_HOME", home, "HELM_CONFIG_HOME", home, "KUBECACHEDIR", home);
        String verb = request.installed().objects().isEmpty() ? "install" : "upgrade";
        Path chart = chart(request.release(), shell);
        Discovery.runOnceCaughtUp(
                () -> shell.run(caches, program, verb, "bench", chart, "--kubeconfig", request.kubeconfig()));
    }

    private static Path chart(Release release, Shell shell) throws IOException {
        Path chart = Files.createTempDirectory(shell.folder(), "chart");
        Files.writeString(chart.resolve("Chart.yaml"), "apiVersion: v2\nname: bench\nversion: 1.0.0\n");
        Path templates = Files.createDirectory(chart.resolve("templates"));
        int number = 0;
        for (JsonNode object : release.objects()) {
            if (!isCrd(object)) {
                // Alert rules and dashboards have template actions of their own.
                Files.writeString(
                        templates.resolve(number++ + ".yaml"), object.toString().replace("{{", "{{`{{`}}"));
            }
        }
        return chart;
    }

    private static boolean isCrd(JsonNode object) {
        return ObjectId.of(object).is(Kinds.CRD);
    }
}
