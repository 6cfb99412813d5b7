package dev.lading.bench.operator;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** How long the operator takes to react. */
final class Latencies {
    private Latencies() {}

    /** From sending an edit or a deletion, in turn, until a watch shows the object restored. */
    static void repair(Stage stage, int objects, int edits) throws IOException, InterruptedException {
        stage.start(stage.generate(objects), "Completed");
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, objects).boxed().toList());
        Collections.shuffle(order, new Random(1));
        List<Double> seconds = new ArrayList<>();
        for (int edit = 0; edit < edits; edit++) {
            seconds.add(stage.disturb(Stage.NAMESPACE, Stage.name(order.get(edit % objects)), edit % 2 == 1));
        }
        Stage.report(
                "Repair, " + edits + " edits and deletions among " + objects + " objects",
                "median %.3f s, p99 %.3f s, longest %.3f s",
                percentile(seconds, 50),
                percentile(seconds, 99),
                percentile(seconds, 100));
    }

    /** From the signal until the standby leads, and until it has repaired an edit made then. */
    static void takeover(Stage stage, int objects, int rounds) throws IOException, InterruptedException {
        Path payload = stage.generate(objects);
        Stage.Replica leader = stage.start(payload, "Completed");
        for (String signal : List.of("TERM", "KILL")) {
            List<Double> leading = new ArrayList<>();
            List<Double> repairing = new ArrayList<>();
            for (int round = 0; round < rounds; round++) {
                Stage.Replica standby = stage.start(payload, "StandingBy");
                long start = System.nanoTime();
                ProcessHandle process = leader.process().toHandle();
                var _ = signal.equals("TERM") ? process.destroy() : process.destroyForcibly();
                Stage.until("the standby leads", () -> standby.said("Leading"));
                leading.add((System.nanoTime() - start) / 1e9);
                stage.disturb(Stage.NAMESPACE, Stage.name(round % objects), false);
                repairing.add((System.nanoTime() - start) / 1e9);
                leader = standby;
            }
            Stage.report(
                    "Takeover after SIG" + signal + ", " + rounds + " rounds, 15 s Lease",
                    "leads: median %.2f s, longest %.2f s; has repaired: median %.2f s, longest %.2f s",
                    percentile(leading, 50),
                    percentile(leading, 100),
                    percentile(repairing, 50),
                    percentile(repairing, 100));
        }
    }

    /** By nearest rank. */
    private static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get(Math.ceilDiv(values.size() * percent, 100) - 1);
    }
}
