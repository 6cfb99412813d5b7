package dev.lading.applier.operator;

import static org.awaitility.Awaitility.await;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.kube.Call;
import dev.lading.applier.operator.runtime.Listeners;
import dev.lading.applier.operator.runtime.LogEntry;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.rollout.Event;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An operator in this JVM, for a bed's release, with all that it says. */
final class Replica implements AutoCloseable {
    static final Settings.Pace QUICK = new Settings.Pace(
            Duration.ofMillis(300), Duration.ofSeconds(1), Duration.ofSeconds(3), Duration.ofSeconds(4));

    final List<OperatorEvent> events = new CopyOnWriteArrayList<>();
    final List<LogEntry> log = new CopyOnWriteArrayList<>();
    final List<Call> calls = new CopyOnWriteArrayList<>();
    final List<WeakReference<Plan>> plans = new CopyOnWriteArrayList<>();
    final Operator operator;
    private final Lading lading;
    private final Thread thread;

    Replica(Path kubeconfig, Settings settings) {
        lading = Lading.connect(ClusterAddress.of(kubeconfig), event -> {
            if (event instanceof Event.Called(var call)) {
                calls.add(call);
            }
        });
        operator = new Operator(lading, settings, new Listeners(this::note, events::add, log::add));
        thread = Thread.ofPlatform().daemon().start(operator::run);
    }

    private void note(Event event) {
        if (event instanceof Event.Started(var plan)) {
            plans.add(new WeakReference<>(plan));
        }
    }

    <E extends OperatorEvent> List<E> heard(Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    boolean leading() {
        List<OperatorEvent.Leading> changes = heard(OperatorEvent.Leading.class);
        return !changes.isEmpty() && changes.getLast().leading();
    }

    List<String> reasons() {
        return log.stream().map(LogEntry::reason).toList();
    }

    @Override
    public void close() {
        operator.stop();
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> !thread.isAlive());
        lading.close();
    }
}
