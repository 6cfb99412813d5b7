package dev.lading.bench.faults;

import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import dev.lading.sandbox.proxy.Request;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** The writes that a fault can be aimed at. */
final class Aim {
    private Aim() {}

    /** Taking the Lease counts, and its renewals and Lading's own CRDs do not. */
    static boolean anyWrite(Request request) {
        return request.isWrite()
                && !request.path().endsWith("reviews")
                && !request.path().contains("/leases/")
                && !request.path().endsWith("/namespaces")
                && !request.path().endsWith(".config.openshift.io");
    }

    static boolean payloadWrite(Request request) {
        return anyWrite(request)
                && !request.path().contains(Release.HOME)
                && !request.path().contains("/clusterversions");
    }

    static boolean migration(Request request) {
        return request.isWrite()
                && request.path().contains("/widgets")
                && !request.path().contains("/l40-");
    }

    static boolean recreation(Request request) {
        return request.isWrite() && request.path().contains("/rolebindings/");
    }

    static boolean pruning(Request request) {
        return request.method().equals("DELETE") && request.path().contains("-pruned-");
    }

    /** Handing the Lease back, which is a run's last request. */
    static boolean handBack(Request request) {
        return request.method().equals("PATCH") && request.path().contains("/leases/");
    }

    /** Leaves to {@code then} the n-th matching request, or the last request of a run that makes fewer. */
    static Faults once(int n, Predicate<Request> matching, Faults then) {
        AtomicInteger seen = new AtomicInteger();
        AtomicBoolean spent = new AtomicBoolean();
        return request ->
                ((matching.test(request) && seen.incrementAndGet() == n) || handBack(request)) && !spent.getAndSet(true)
                        ? then.choose(request)
                        : Fault.NONE;
    }
}
