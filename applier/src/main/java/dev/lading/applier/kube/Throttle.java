package dev.lading.applier.kube;

/** Bounds the requests in flight. The bound halves when the server says 429, and grows back by one per round. */
final class Throttle {
    private static final int FLOOR = 2;

    private final int ceiling;
    private double limit;
    private int inFlight;

    Throttle(int ceiling) {
        this.ceiling = ceiling;
        this.limit = ceiling;
    }

    synchronized void enter() throws InterruptedException {
        while (inFlight >= limit()) {
            wait();
        }
        inFlight++;
    }

    synchronized void leave(boolean overloaded) {
        inFlight--;
        limit = overloaded ? Math.max(FLOOR, limit / 2) : Math.min(ceiling, limit + 1 / limit);
        notifyAll();
    }

    synchronized int limit() {
        return (int) limit;
    }
}
