package dev.lading.bench.faults;

import dev.lading.bench.faults.Impostor.Conduct;
import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.registry.LocalRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * An operator is asked for an update while its registry or update service stalls or lies. It must name the cause, stay
 * where it is, and finish the update by itself once the source is honest.
 */
final class BadSources {
    /** The condition that must turn False, and words of its message. */
    private record Trouble(String name, String row, Conduct conduct, String condition, String words) {
        /** The one lie that needs no conduct: the graph names another release's image. */
        boolean misnamesImage() {
            return conduct == Conduct.HONEST;
        }
    }

    private BadSources() {}

    static List<Course> courses() {
        return Stream.of(
                        new Trouble(
                                "updates-stall",
                                "The update service stalls",
                                Conduct.STALLS_GRAPH,
                                "RetrievedUpdates",
                                "in time"),
                        new Trouble(
                                "registry-stalls",
                                "The registry stalls",
                                Conduct.STALLS_BLOBS,
                                "ReleaseAccepted",
                                "in time"),
                        new Trouble(
                                "updates-lie",
                                "The update service lies",
                                Conduct.HONEST,
                                "ReleaseAccepted",
                                "holds version"),
                        new Trouble(
                                "registry-lies",
                                "The registry lies",
                                Conduct.FORGES_BLOBS,
                                "ReleaseAccepted",
                                "does not match"))
                .map(trouble -> new Course(
                        trouble.name(),
                        List.of(Course.Step.UNDISTURBED, new Course.Step(trouble.row(), run -> update(run, trouble)))))
                .toList();
    }

    private static void update(Run run, Trouble trouble) {
        Release release = run.release();
        Sandbox sandbox = release.stage().sandbox();
        Path authority = sandbox.directory().resolve("ca.crt");
        Edition installed = new Edition(run.edition().number() - 1, false);
        try (LocalRegistry registry = LocalRegistry.start();
                Impostor impostor = new Impostor(registry, sandbox.serving())) {
            String image = impostor.inFrontOf(push(release, run.edition(), registry));
            impostor.offer(
                    installed,
                    run.edition(),
                    trouble.misnamesImage()
                            ? impostor.inFrontOf(push(release, run.edition().asDraft(), registry))
                            : image);
            impostor.behave(trouble.conduct());
            release.stage().rest().merge(release.clusterVersion(), """
                    {"spec": {"upstream": "%s", "channel": "stable", "desiredUpdate": {"version": "%s"}}}""".formatted(
                            impostor.graphUrl(), run.edition().version()));
            Actor operator = run.operate(
                    sandbox.serverUrl(),
                    installed,
                    "--registry-ca=" + authority,
                    "--upstream-ca=" + authority,
                    "--waive=signature",
                    "--update-interval=2s");

            operator.awaitWhileAlive(trouble.condition() + "=False", () -> isReported(release, trouble));
            run.struck("cause reported", 1);
            if (!release.hasCompleted(installed)) {
                run.found(Invariant.SAME_RESULT.brokenBy("an update began from a source that stalled or lied"));
            }

            impostor.offer(installed, run.edition(), image);
            impostor.behave(Conduct.HONEST);
            operator.awaitWhileAlive("the update", () -> release.hasCompleted(run.edition()));
            run.stop(operator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isReported(Release release, Trouble trouble) {
        return Json.items(release.stage().rest().get(release.clusterVersion()), "/status/conditions").stream()
                .anyMatch(condition -> Json.text(condition, "/type").equals(trouble.condition())
                        && Json.text(condition, "/status").equals("False")
                        && Json.text(condition, "/message").contains(trouble.words()));
    }

    private static String push(Release release, Edition edition, LocalRegistry registry) {
        return release.stage()
                .lading("push", release.payload(edition), registry.ref(release.name() + ":" + edition.version()));
    }
}
