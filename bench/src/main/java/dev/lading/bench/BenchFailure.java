package dev.lading.bench;

/** A run that would not give a true figure. It ends the benchmark. */
final class BenchFailure extends RuntimeException {
    BenchFailure(String message) {
        super(message);
    }
}
