package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;

/** The reasons and sentences that conditions give for a run's blockers. */
final class Wording {
    private static final int MAX_NAMES = 8;
    private static final int ROOM_FOR_LAST_LINE = 64;

    private Wording() {}

    static String workingTowards(Progress progress) {
        String head = "Working towards " + progress.version() + ": " + Tally.of(progress);
        List<String> names = progress.blockers().stream()
                .map(blocker -> blocker.component().isEmpty() ? blocker.object().name() : blocker.component())
                .toList();
        return names.isEmpty() ? head : head + ", waiting on " + some(names);
    }

    /** Empty without blockers. */
    static String reason(List<Blocker> blockers, String whenMixed) {
        List<String> reasons = blockers.stream().map(Blocker::reason).distinct().toList();
        if (reasons.size() != 1) {
            return reasons.isEmpty() ? "" : whenMixed;
        }
        String reason = reasons.getFirst();
        return blockers.size() > 1 ? reason.replaceFirst("^ClusterOperator(?!s)", "ClusterOperators") : reason;
    }

    static String failing(List<Blocker> failures) {
        return failures.size() == 1
                ? failures.getFirst().describe()
                : "Multiple errors are preventing progress:\n" + lines(failures, failure -> "* " + failure.describe());
    }

    static String summary(List<Blocker> failures) {
        return failures.size() == 1
                ? failures.getFirst().describe()
                : failures.size() + " objects have failed: "
                        + some(failures.stream()
                                .map(failure -> failure.object().toString())
                                .toList());
    }

    /** A line for each blocker. It gives a time, not a duration, so that it holds still while nothing happens. */
    static String waiting(Progress progress) {
        return lines(progress.failuresFirst(), blocker -> {
            String heldUp = blocker.holdsUp() == 1 ? "1 object" : blocker.holdsUp() + " objects";
            return blocker.describe() + (blocker.failed() ? " [failed" : " [waiting") + " since "
                    + Values.seconds(blocker.since()) + (blocker.holdsUp() > 0 ? ", holds up " + heldUp : "") + "]";
        });
    }

    static String accepted(Release release) {
        return "Payload loaded " + identity(release) + " architecture=\"\"";
    }

    static String refused(Release release, String reason, String message) {
        return switch (reason) {
            case "RetrievePayload" -> "Retrieving payload failed " + identity(release) + " failure=" + message;
            case "LoadPayload" -> "Loading payload failed " + identity(release) + " failure=" + message;
            case "VerifyPayloadVersion" -> "Verifying payload failed " + identity(release) + " failure=" + message;
            case "PreconditionChecks" ->
                "Preconditions failed for payload loaded " + identity(release) + ": " + message;
            default -> "Payload refused " + identity(release) + ": " + message;
        };
    }

    private static String identity(Release release) {
        return "version=" + Json.MAPPER.writeValueAsString(release.version()) + " image="
                + Json.MAPPER.writeValueAsString(release.image());
    }

    private static String some(List<String> names) {
        List<String> sorted = List.copyOf(new TreeSet<>(names));
        return sorted.size() <= MAX_NAMES
                ? String.join(", ", sorted)
                : String.join(", ", sorted.subList(0, MAX_NAMES)) + " and " + (sorted.size() - MAX_NAMES) + " more";
    }

    /** As many whole lines as a message has room for, then a count of the rest. */
    private static String lines(List<Blocker> blockers, Function<Blocker, String> toLine) {
        List<String> lines = new ArrayList<>();
        int room = Draft.MAX_MESSAGE - ROOM_FOR_LAST_LINE;
        for (Blocker blocker : blockers) {
            String line = toLine.apply(blocker);
            room -= line.length() + 1;
            if (room < 0 && !lines.isEmpty()) {
                lines.add("and " + (blockers.size() - lines.size()) + " more");
                break;
            }
            lines.add(line);
        }
        return String.join("\n", lines);
    }
}
