package dev.lading.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Everything measured so far. */
final class Results {
    private record Key(String scenario, String contestant) {}

    private final Map<Key, List<Sample>> samples = new HashMap<>();

    void add(String scenario, String contestant, Sample sample) {
        samples.computeIfAbsent(new Key(scenario, contestant), _ -> new ArrayList<>())
                .add(sample);
    }

    Optional<Samples> of(String scenario, String contestant) {
        return Optional.ofNullable(samples.get(new Key(scenario, contestant))).map(Samples::new);
    }
}
