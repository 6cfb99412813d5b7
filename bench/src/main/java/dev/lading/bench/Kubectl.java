package dev.lading.bench;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * kubectl at its fastest: server-side, from JSON, in as few calls as work and with no wait between them. Instances of
 * new CRDs need a second call, since kubectl looks up every kind before it sends anything.
 */
final class Kubectl implements Contestant {
    static final String NAME = "kubectl";

    private static final List<String> SERVER_SIDE = List.of("--server-side", "--force-conflicts");

    private final Path program = Programs.find(NAME);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void perform(Request request, Shell shell) throws IOException, InterruptedException {
        switch (request.action()) {
            case APPLY -> apply(request, shell);
            case PLAN -> diff(request, shell);
            case STATUS ->
                run(request, shell, List.of("get", "clusterversion", "version")).orFail();
            default -> throw new BenchFailure("kubectl has nothing like " + request.action());
        }
    }

    private void apply(Request request, Shell shell) throws IOException, InterruptedException {
        Set<GroupKind> newKinds = request.release().kindsNewSince(request.installed());
        Map<Boolean, List<JsonNode>> byLateness = request.release().objects().stream()
                .sorted(Comparator.comparingInt(Kubectl::turn))
                .collect(Collectors.partitioningBy(
                        object -> newKinds.contains(kind(object)) || (!newKinds.isEmpty() && intercepts(object))));
        for (boolean late : new boolean[] {false, true}) {
            apply(byLateness.getOrDefault(late, List.of()), request, shell);
        }
    }

    void apply(List<JsonNode> objects, Request request, Shell shell) throws IOException, InterruptedException {
        if (objects.isEmpty()) {
            return;
        }
        List<?> words = List.of("apply", "--filename", file(objects, shell));
        Discovery.runOnceCaughtUp(() -> run(request, shell, words, SERVER_SIDE));
    }

    /** kubectl stops at an object that needs a new namespace or a new or changed CRD, so it is spared those. */
    private void diff(Request request, Shell shell) throws IOException, InterruptedException {
        Release changes =
                new Release(request.release().path(), request.release().changedSince(request.installed()));
        Set<GroupKind> changedKinds = changes.customKinds();
        Set<JsonNode> changed = Set.copyOf(changes.objects());
        Set<String> namespaces = request.installed().objects().stream()
                .map(object -> ObjectId.of(object).namespace())
                .collect(Collectors.toSet());
        List<JsonNode> objects = request.release().objects().stream()
                .filter(object -> !(changedKinds.contains(kind(object)) && changed.contains(object))
                        && namespaces.contains(ObjectId.of(object).namespace()))
                .toList();
        Shell.Ended ended = run(request, shell, List.of("diff", "--filename", file(objects, shell)), SERVER_SIDE);
        if (ended.exitCode() != 1) { // 1 says that it found differences.
            ended.orFail();
        }
    }

    private Shell.Ended run(Request request, Shell shell, List<?> words) throws IOException, InterruptedException {
        return run(request, shell, words, List.of());
    }

    private Shell.Ended run(Request request, Shell shell, List<?> words, List<String> flags)
            throws IOException, InterruptedException {
        Map<String, String> environment =
                Map.of("KUBECACHEDIR", shell.folder().resolve(NAME).toString());
        return shell.run(environment, program, words, flags, "--kubeconfig", request.kubeconfig());
    }

    /** One object a line. Given a List, kubectl would download the whole OpenAPI document and validate it itself. */
    private static Path file(List<JsonNode> objects, Shell shell) throws IOException {
        return Files.write(
                shell.folder().resolve("objects.json"),
                objects.stream().map(JsonNode::toString).toList());
    }

    private static int turn(JsonNode object) {
        if (kind(object).equals(Kinds.CRD)) {
            return 0;
        }
        if (kind(object).equals(Kinds.NAMESPACE)) {
            return 1;
        }
        return intercepts(object) ? 3 : 2;
    }

    /** These go last: on a bare server nothing answers for them. */
    private static boolean intercepts(JsonNode object) {
        return Kinds.WEBHOOK_CONFIGURATIONS.contains(kind(object))
                || kind(object).equals(Kinds.API_SERVICE);
    }

    private static GroupKind kind(JsonNode object) {
        return ObjectId.of(object).groupKind();
    }
}
