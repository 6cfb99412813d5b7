package dev.lading.bench;

import dev.lading.bench.Contestant.Request;
import dev.lading.sandbox.AuditEntry;
import dev.lading.sandbox.controlplane.Workspace;
import dev.lading.sandbox.proxy.DelayProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** One contestant's run of one scenario, on a server and with caches of its own. */
record Trial(Scenario scenario, Contestant contestant, Lading lading, Releases releases) {
    Sample run() throws IOException, InterruptedException {
        Release release = releases.named(scenario.payload());
        Release installed = releases.named(scenario.installed());
        try (Workspace workspace = Workspace.temporary()) {
            Shell shell = new Shell(workspace.directory());
            if (!scenario.action().needsServer()) {
                contestant.perform(new Request(scenario.action(), release, installed, Path.of("")), shell);
                return new Sample(shell.usage(), 0, 0, 0);
            }
            try (Server server = Server.start();
                    DelayProxy proxy = DelayProxy.start(server.sandbox(), scenario.roundTrip())) {
                prepare(server, installed, new Shell(workspace.directory()));
                Path kubeconfig =
                        scenario.roundTrip().isZero() ? server.sandbox().kubeconfig() : proxy.kubeconfig();
                return measure(server, new Request(scenario.action(), release, installed, kubeconfig), shell);
            }
        }
    }

    private void prepare(Server server, Release installed, Shell shell) throws IOException, InterruptedException {
        if ((scenario.installed() + scenario.payload()).contains("openshift")) {
            server.sandbox()
                    .kubectl("apply", "--server-side", "--filename=" + releases.openShiftPrerequisites())
                    .orThrow();
        }
        if (!installed.objects().isEmpty()) {
            // Only Lading leaves a ClusterVersion to read.
            Contestant installer = scenario.action() == Action.STATUS ? lading : contestant;
            installer.perform(
                    new Request(
                            Action.APPLY,
                            installed,
                            Release.NOTHING,
                            server.sandbox().kubeconfig()),
                    shell);
        }
        if (!scenario.keepsParsedFiles()) {
            Workspace.deleteTree(Lading.parsedFiles(shell));
        }
        server.settle();
    }

    private Sample measure(Server server, Request request, Shell shell) throws IOException, InterruptedException {
        boolean gated = request.action() == Action.APPLY_LEVELS;
        LevelGaps gaps = new LevelGaps(
                server.sandbox(), gated ? request.release().objects().size() / Shape.COMPONENT_SIZE : 0);
        Thread controller = Thread.ofVirtual().start(gaps::rollOut);
        Instant start = Instant.now();
        double cpuBefore = server.cpuSeconds();
        try {
            contestant.perform(request, shell);
        } catch (BenchFailure e) {
            controller.interrupt();
            throw e;
        }
        double serverCpu = server.cpuSeconds() - cpuBefore;

        List<AuditEntry> requests = server.requestsSince(start);
        Usage usage = shell.usage();
        if (gated) {
            controller.interrupt();
            usage = new Usage(gaps.longestSeconds(requests), usage.cpuSeconds(), usage.peakMegabytes());
            requests = requests.stream()
                    .filter(entry -> !entry.userAgent().startsWith(Kubectl.NAME))
                    .toList();
        }
        Writes writes = new Writes(requests);
        if (request.action() == Action.APPLY) {
            writes.requireAll(request.release(), request.installed());
        }
        return new Sample(usage, serverCpu, requests.size(), writes.countTo(request.release()));
    }
}
