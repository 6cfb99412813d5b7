package dev.lading.applier.updates;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import java.util.List;
import java.util.stream.Stream;

/** The condition by which an operator confirms a pause, and lists what resuming will do. */
public final class Pause {
    public static final String CONDITION = "Paused";

    private Pause() {}

    /** Whether the operator has stopped writing. */
    public static boolean confirmed(ClusterVersion version) {
        return version.condition(CONDITION).filter(Condition::isTrue).isPresent();
    }

    /** A line for each thing that resuming will put back or carry on with. */
    public static List<String> waiting(ClusterVersion version) {
        return version.condition(CONDITION).stream()
                .flatMap(condition -> condition.message().lines().skip(1))
                .toList();
    }

    /** The condition's message. */
    public static List<String> lines(List<String> waiting) {
        String head = "Nothing of the release is written until `lading resume`"
                + (waiting.isEmpty() ? "" : ". Waiting for that:");
        return Stream.concat(Stream.of(head), waiting.stream()).toList();
    }
}
