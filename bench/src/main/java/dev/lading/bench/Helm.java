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

/** Helm, with the objects as a chart. It never updates a chart's CRDs, so kubectl sends those that changed. */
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
        boolean first = request.installed().objects().isEmpty();
        if (!first) {
            List<JsonNode> crds = request.release().changedSince(request.installed()).stream()
                    .filter(Helm::isCrd)
                    .toList();
            new Kubectl().apply(crds, request, shell);
        }
        String home = shell.folder().resolve(NAME).toString();
        shell.run(
                        Map.of("HELM_CACHE_HOME", home, "HELM_CONFIG_HOME", home, "KUBECACHEDIR", home),
                        program,
                        List.of(first ? "install" : "upgrade", "bench", chart(request.release(), shell)),
                        List.of("--kubeconfig", request.kubeconfig()))
                .orFail();
    }

    private static Path chart(Release release, Shell shell) throws IOException {
        Path chart = Files.createTempDirectory(shell.folder(), "chart");
        Files.writeString(chart.resolve("Chart.yaml"), "apiVersion: v2\nname: bench\nversion: 1.0.0\n");
        Path crds = Files.createDirectory(chart.resolve("crds"));
        Path templates = Files.createDirectory(chart.resolve("templates"));
        int number = 0;
        for (JsonNode object : release.objects()) {
            String name = number++ + ".yaml";
            if (isCrd(object)) {
                Files.writeString(crds.resolve(name), object.toString());
            } else {
                // Alert rules and dashboards have template actions of their own.
                Files.writeString(templates.resolve(name), object.toString().replace("{{", "{{`{{`}}"));
            }
        }
        return chart;
    }

    private static boolean isCrd(JsonNode object) {
        return ObjectId.of(object).is(Kinds.CRD);
    }
}
