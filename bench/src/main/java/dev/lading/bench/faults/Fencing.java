package dev.lading.bench.faults;

import dev.lading.bench.faults.Invariant.Violation;
import dev.lading.sandbox.AuditEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that a writer stops once another has its Lease. The writes that were past its check were all under way at
 * one moment, so they lie in one run level and none repeats another.
 */
final class Fencing {
    private Fencing() {}

    static Stream<Violation> violations(List<AuditEntry> requests) {
        Map<String, List<AuditEntry>> late =
                lateWrites(requests).stream().collect(Collectors.groupingBy(AuditEntry::user));
        return late.values().stream()
                .filter(writes -> !simultaneous(writes))
                .map(writes -> Invariant.FENCING.brokenBy(writes.getFirst().user() + " wrote without the Lease: "
                        + writes.stream().map(Fencing::target).collect(Collectors.joining(", "))));
    }

    /** The writes that reached the server while their sender was not the last to have written the Lease. */
    static List<AuditEntry> lateWrites(List<AuditEntry> requests) {
        List<AuditEntry> late = new ArrayList<>();
        String holder = "";
        for (AuditEntry request : requests.stream()
                .filter(AuditEntry::isWrite)
                .sorted(Comparator.comparing(AuditEntry::received))
                .toList()) {
            if (request.resource().equals("leases")) {
                holder = request.code() < 300 ? request.user() : holder;
            } else if (!request.user().equals(holder) && needsLease(request)) {
                late.add(request);
            }
        }
        return late;
    }

    /** A review stores nothing, and the Lease cannot exist before its namespace. */
    private static boolean needsLease(AuditEntry request) {
        return !request.resource().endsWith("reviews") && !request.name().equals(Release.HOME);
    }

    private static boolean simultaneous(List<AuditEntry> writes) {
        long levels = writes.stream()
                .filter(write -> !write.namespace().equals(Release.HOME)
                        && !write.resource().equals("clusterversions"))
                .map(Fencing::level)
                .distinct()
                .count();
        return levels <= 1 && writes.stream().map(Fencing::target).distinct().count() == writes.size();
    }

    /** A migration rewrites every widget at once, at its CRD's level. Unlike an apply, that forces nothing. */
    private static int level(AuditEntry write) {
        boolean migrates = write.resource().equals("widgets")
                && write.verb().equals("patch")
                && !write.uri().contains("force=true");
        return migrates ? Edition.FIRST_LEVEL : Edition.level(write.name());
    }

    private static String target(AuditEntry write) {
        return write.resource() + "/" + write.name();
    }
}
