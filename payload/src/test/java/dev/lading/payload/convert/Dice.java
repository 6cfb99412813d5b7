package dev.lading.payload.convert;

import java.util.List;
import java.util.Random;

/** Seeded choices. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // Neighbouring seeds would otherwise begin with the same draws.
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }
}
