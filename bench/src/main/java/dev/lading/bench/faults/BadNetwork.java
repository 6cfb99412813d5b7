package dev.lading.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.FaultProxy;
import dev.lading.sandbox.proxy.Faults;
import dev.lading.sandbox.proxy.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Requests, watches and credentials that fail under one process, which must still finish. */
final class BadNetwork {
    private static final double SHARE = 0.3;

    /** More than one page of a list. */
    private static final int MANY_WIDGETS = 510;

    private BadNetwork() {}

    static List<Course> flaky(int runs) {
        Course.Step step = new Course.Step("30% of requests fail", BadNetwork::spoilRequests);
        return Course.series("flaky", runs, _ -> step);
    }

    static List<Course> singles() {
        Course.Step silent = new Course.Step("Watches go silent", run -> finish(run, _ -> Fault.SILENT_WATCH));
        Course.Step gone = new Course.Step("Watches get 410 Gone", run -> finish(run, _ -> Fault.WATCH_GONE));
        Course.Step crowd = new Course.Step("", run -> {
            run.expectSuccess(run.applyDirectly());
            run.addUsersWidgets(MANY_WIDGETS);
        });
        Course.Step page = new Course.Step(
                "A page token expires",
                run -> finish(run, Faults.atNth(1, Request::isNextPage, _ -> Fault.EXPIRED_PAGE)));
        Course.Step rotation = new Course.Step("The credential is rotated", BadNetwork::rotateCredential);
        return List.of(
                new Course("watches", List.of(gone, silent)),
                new Course("page", List.of(crowd, page)),
                new Course("credential", List.of(Course.Step.UNDISTURBED, rotation)));
    }

    private static void spoilRequests(Run run) {
        String address = "127.0.0.1:" + freePort();
        Faults scraping = Faults.atNth(1, Aim::pruning, _ -> scrape(run, address))
                .or(Faults.atNth(1, Aim::handBack, _ -> scrape(run, address)));
        finish(
                run,
                Faults.seeded(run.random().nextLong(), SHARE, Fault.passing()).or(scraping),
                "--metrics-address=" + address);
    }

    private static void finish(Run run, Faults faults, String... flags) {
        FaultProxy proxy = run.release().proxy();
        Map<Fault, Integer> before = proxy.injected();
        proxy.use(faults);
        run.expectSuccess(run.apply(run.edition(), flags));
        proxy.injected()
                .forEach((fault, times) -> run.struck(
                        fault.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        times - before.getOrDefault(fault, 0)));
    }

    /** A write that carries the old token is held until the server refuses that. */
    private static void rotateCredential(Run run) {
        CompletableFuture<Actor> actor = new CompletableFuture<>();
        run.release().proxy().use(Aim.once(run.pick(Aim::payloadWrite), Aim::payloadWrite, _ -> {
            actor.join().rotateCredential();
            run.struck("old token refused", 1);
            return Fault.NONE;
        }));
        actor.complete(run.apply(run.edition()));
        run.expectSuccess(actor.join());
    }

    private static Fault scrape(Run run, String address) {
        try (InputStream page =
                URI.create("http://" + address + "/metrics").toURL().openStream()) {
            run.scraped(new String(page.readAllBytes(), UTF_8));
        } catch (IOException e) {
            run.found(Invariant.SECRECY.brokenBy("the metrics could not be read: " + e));
        }
        return Fault.NONE;
    }

    private static int freePort() {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
