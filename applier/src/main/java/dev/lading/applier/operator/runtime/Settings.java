package dev.lading.applier.operator.runtime;

import dev.lading.applier.options.Options;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.image.ImageRef;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an operator runs.
 *
 * @param options for every rollout; their waivers hold for every release
 * @param sources whose keys may also be folders of keys
 * @param payload where the release to start on is; empty for none
 * @param upstreamCa PEM certificates to trust for the update service
 */
public record Settings(
        Options options,
        SourceOptions sources,
        String payload,
        @Nullable Path upstreamCa,
        Pace pace) {
    /**
     * @param poll how often what no watch announces is looked at, such as a mounted payload
     * @param updates how often the update service is asked
     * @param grace how long a workload may be unready before the release is Failing
     * @param calm how long an object must be left alone for a fight over it to be over
     */
    public record Pace(Duration poll, Duration updates, Duration grace, Duration calm) {
        public static final Pace DEFAULT =
                new Pace(Duration.ofSeconds(10), Duration.ofMinutes(3), Duration.ofMinutes(2), Duration.ofMinutes(2));

        /** @throws IllegalArgumentException unless all are positive */
        public Pace {
            if (!Stream.of(poll, updates, grace, calm).allMatch(Duration::isPositive)) {
                throw new IllegalArgumentException("an interval must be more than zero");
            }
        }

        public Pace withUpdates(Duration interval) {
            return new Pace(poll, interval, grace, calm);
        }
    }

    /** @throws IllegalArgumentException for settings that an operator cannot run with */
    public Settings {
        if (payload.equals("-")) {
            throw new IllegalArgumentException("an operator reads its payload more than once, so it cannot be stdin");
        }
        if (!options.waits()) {
            throw new IllegalArgumentException("an operator always waits for readiness; leave --no-wait out");
        }
    }

    public boolean hasLocalPayload() {
        return !payload.isEmpty() && !payload.startsWith(ImageRef.SCHEME);
    }

    public String release() {
        return options.name();
    }
}
