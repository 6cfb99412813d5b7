package dev.lading.bench;

import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** What Lading is meant to reach in a scenario. It is not judged when a figure that it needs was not measured. */
record Target(String wording, Function<Measured, Optional<Double>> figure, DoublePredicate met) {
    /** Lading's runs of a scenario, beside everything else that was measured. */
    record Measured(String scenario, Samples lading, Results all) {}

    static Target timesFaster(String peer, int times) {
        return beside(
                peer,
                "at least " + times + "x as fast as " + peer,
                (lading, other) -> other.seconds() / lading.seconds(),
                ratio -> ratio >= times);
    }

    static Target withinTimesOfKubectl(int times) {
        return beside(
                Kubectl.NAME,
                "at most " + times + "x kubectl's time",
                (lading, kubectl) -> lading.seconds() / kubectl.seconds(),
                ratio -> ratio <= times);
    }

    static Target withinSecondsOfKubectl(double seconds) {
        return beside(
                Kubectl.NAME,
                "at most " + seconds + " s more than kubectl",
                (lading, kubectl) -> lading.seconds() - kubectl.seconds(),
                more -> more <= seconds);
    }

    static Target seconds(double limit) {
        return own("at most " + limit + " s", Samples::seconds, limit);
    }

    static Target megabytes(int limit) {
        return own("at most " + limit + " MB resident", Samples::megabytes, limit);
    }

    static Target noPayloadWrites() {
        return own("no write to a payload object", lading -> lading.highest(Sample::payloadWrites), 0);
    }

    static Target growth(String what, ToDoubleFunction<Samples> figure, String smaller, int limit) {
        return new Target(
                String.format(Locale.ROOT, "at most %dx the %s of %s", limit, what, smaller),
                measured -> measured.all()
                        .of(smaller, Lading.NAME)
                        .map(base -> figure.applyAsDouble(measured.lading()) / figure.applyAsDouble(base)),
                times -> times <= limit);
    }

    private static Target own(String wording, ToDoubleFunction<Samples> figure, double limit) {
        return new Target(
                wording, measured -> Optional.of(figure.applyAsDouble(measured.lading())), value -> value <= limit);
    }

    private static Target beside(
            String peer, String wording, ToDoubleBiFunction<Samples, Samples> figure, DoublePredicate met) {
        return new Target(
                wording,
                measured -> measured.all()
                        .of(measured.scenario(), peer)
                        .map(other -> figure.applyAsDouble(measured.lading(), other)),
                met);
    }
}
