package dev.lading.applier.operator;

import dev.lading.applier.kube.Api;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.updates.Channel;
import dev.lading.applier.updates.Course;
import dev.lading.applier.updates.Goal;
import dev.lading.applier.updates.Wishes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One spell as the leader. Each turn reads the ClusterVersion afresh, moves the release along and reports. All that is
 * slow runs in the background, so a turn is short. Only the loop's thread uses it.
 */
final class Term implements AutoCloseable {
    private static final Duration LAST_WORDS = Duration.ofSeconds(6);

    private final Parts parts;
    private final VersionBook book;
    private final InventoryGuard inventory;
    private final Channel channel;
    private final StartingPayload starting;
    private final Driver driver;
    private final Publisher publisher;

    Term(Parts parts, WriterLease lease, Onlooker onlooker) {
        Api guarded = parts.api().guardedBy(lease::check);
        Settings settings = parts.settings();
        this.parts = parts;
        this.book = new VersionBook(guarded, parts.release(), parts.voice(), onlooker);
        this.inventory = new InventoryGuard(parts, guarded);
        this.channel = new Channel(settings.upstreamCa(), settings.pace().updates(), retrieved -> {
            retrieved.ifPresent(at -> parts.voice().tell(new OperatorEvent.UpdatesRetrieved(at)));
            parts.bell().ring();
        });
        this.starting = new StartingPayload(settings);
        this.driver = new Driver(parts, lease, book, inventory);
        this.publisher = new Publisher(parts, book, channel, new Upgradeability(parts, onlooker));
    }

    void turn() {
        driver.concludePass();
        ClusterVersion version = book.read(driver.isRolling());
        boolean exists = !version.equals(VersionBook.NONE);
        if (!exists && parts.settings().payload().isEmpty()) {
            book.create();
            parts.voice().log(false, "Waiting", "no release is installed; ask for one with `lading upgrade`");
            parts.bell().ring();
            return;
        }
        channel.tune(version);
        Course course = course(version);
        driver.drive(version, next(version, course), held(version));
        if (exists) {
            publisher.publish(version, course, driver, inventory.inventory());
            new Wishes(version).tidying().ifPresent(book::patch);
        } else if (driver.next().flatMap(Candidate::refusal).isPresent() && book.isServed()) {
            // A refused first payload needs a place to say why. The CRDs are left for it to bring, if it has them.
            book.create();
            parts.bell().ring();
        }
        if (!driver.isRolling()) {
            inventory.tend(parts.bell());
        }
    }

    /** Records what there is to record, if the server answers in time. */
    @Override
    public void close() {
        channel.close();
        inventory.close();
        driver.stop(LAST_WORDS);
        Job<Boolean> saving = Job.start(parts.bell(), () -> {
            inventory.save();
            return true;
        });
        saving.awaitEnd(LAST_WORDS.dividedBy(3));
        saving.cancel(true);
    }

    private Course course(ClusterVersion version) {
        Course course = Course.of(version, channel.graph());
        if (course instanceof Course.Lost(var wanted, var _)) {
            Optional<HistoryEntry> earlier = version.history().stream()
                    .filter(entry -> entry.version().equals(wanted))
                    .findFirst();
            if (earlier.filter(entry -> entry.image().isEmpty()).isPresent()) {
                return new Course.Go(Course.finalGoal(version, wanted, "", List.of()));
            }
            // As in OpenShift, a bare version that the release has left behind is valid and does nothing.
            return earlier.isPresent() || !channel.current() ? new Course.Stay() : course;
        }
        // Until the channel has answered, a request would seem to have no steps before it.
        return course instanceof Course.Go && !channel.heard() ? new Course.Stay() : course;
    }

    private Candidate.@Nullable Terms next(ClusterVersion version, Course course) {
        if (course instanceof Course.Go(var goal)) {
            return terms(Preparation.Purpose.REQUEST, goal, version);
        }
        if (!(course instanceof Course.Free)) {
            return null;
        }
        return starting.goal(version)
                .map(goal -> {
                    starting.stamp();
                    return terms(
                            starting.changedSinceStart() ? Preparation.Purpose.RELOAD : Preparation.Purpose.START,
                            goal,
                            version);
                })
                .orElse(null);
    }

    private Candidate.@Nullable Terms held(ClusterVersion version) {
        return version.desired()
                .map(release -> terms(Preparation.Purpose.HOLD, Course.accepted(version, release), version))
                .orElse(null);
    }

    private Candidate.Terms terms(Preparation.Purpose purpose, Goal goal, ClusterVersion version) {
        return new Candidate.Terms(
                purpose,
                goal,
                Selection.of(version),
                goal.image().isEmpty() ? starting.stamp() : 0,
                version.paused(),
                goal.needsApproval() ? new Wishes(version).approved() : "");
    }
}
