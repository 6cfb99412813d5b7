package dev.lading.bench;

/** What some commands cost: their times added up, and the resident memory of the largest. */
record Usage(double seconds, double cpuSeconds, double peakMegabytes) {
    static final Usage NONE = new Usage(0, 0, 0);

    Usage plus(Usage other) {
        return new Usage(
                seconds + other.seconds, cpuSeconds + other.cpuSeconds, Math.max(peakMegabytes, other.peakMegabytes));
    }
}
