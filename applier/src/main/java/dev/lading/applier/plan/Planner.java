package dev.lading.applier.plan;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Target;
import dev.lading.applier.health.Replicas;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.options.Options;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.Phase;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.registry.Loaded;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Makes the plan that preflight then reviews. */
public final class Planner {
    private Planner() {}

    /** @throws PayloadException when the payload cannot work on this cluster */
    public static Plan draft(Cluster cluster, Installed installed, Loaded loaded, Options options) {
        Desired desired =
                Desired.of(loaded, options, ClusterSettings.read(cluster, installed, loaded.payload(), options));
        Set<ObjectId> inPayload = desired.targets().stream().map(Target::id).collect(Collectors.toSet());
        List<Entry> unwanted = installed.inventory().entries().stream()
                .filter(entry -> !inPayload.contains(entry.id()))
                .toList();
        Supplier<List<Dropped>> dropped = Concurrently.start(() -> Dropped.read(unwanted, cluster));

        long surveyedAt = System.nanoTime();
        Map<ObjectId, Live> live = Survey.of(desired.targets(), cluster, options, installed.inventory());
        Decisions decisions = new Decisions(cluster, desired, installed, options);
        List<Change> all = Concurrently.map(
                desired.targets(), target -> decisions.decide(target, requireNonNull(live.get(target.id()))));
        boolean secretsChanged =
                all.stream().anyMatch(change -> changesOnlySecretValues(change, installed.inventory()));
        Attempt attempt = Attempt.of(desired, installed, secretsChanged, options);

        List<Change> changes = all.stream()
                .filter(change -> !change.target().directives().delete()
                        || (change.action() == Action.DELETE && attempt.phase() == Phase.UPGRADING))
                .map(change -> attempt.phase() == Phase.RECONCILING
                        ? change
                        : JobRuns.endingOtherRun(change, installed.inventory(), options.name()))
                .toList();
        Set<String> wantedUids = all.stream()
                .flatMap(change -> change.live().found().stream())
                .map(Meta::uid)
                .collect(Collectors.toSet());
        Pruning pruning = new Pruning(options.name(), desired.policy().prunes(), wantedUids, installed.unmanaged());
        boolean mayPrune = unwanted.stream().anyMatch(entry -> !entry.is(Entry.Flag.LEFT_BEHIND));
        List<Removal> removals = unwanted.isEmpty()
                ? List.of()
                : pruning.decide(
                        dropped.get(), frozen(all, decisions), mayPrune ? lagging(changes, decisions) : List.of());
        Plan plan = new Plan(
                desired,
                installed,
                options,
                attempt,
                changes,
                removals,
                List.of(),
                Stream.concat(
                                notes(desired, installed, options, removals).stream(),
                                changes.stream().flatMap(change -> Claims.note(change).stream()))
                        .toList(),
                redactor(desired, all, dropped.get()),
                surveyedAt);
        return plan.reviewed(
                changes,
                List.of(),
                plan.prunedFirst().stream()
                        .map(rule -> rule.id()
                                + " is pruned before anything is applied, because only an unfinished update had it")
                        .toList());
    }

    /** No hash covers those values, so only a comparison with the live Secret shows it. */
    private static boolean changesOnlySecretValues(Change change, Inventory inventory) {
        return change.id().is(Kinds.SECRET)
                && change.action() == Action.UPDATE
                && change.live() instanceof Live.Present
                && inventory
                        .find(change.id())
                        .filter(entry -> !entry.is(Entry.Flag.PENDING)
                                && entry.hash().equals(change.target().hash()))
                        .isPresent();
    }

    private static Map<ObjectId, JsonNode> frozen(List<Change> changes, Decisions decisions) {
        Map<ObjectId, JsonNode> frozen = new LinkedHashMap<>();
        changes.stream()
                .filter(change -> (change.action() == Action.KEEP || change.action() == Action.UNMANAGED)
                        && !change.id().is(Kinds.JOB)
                        && !Target.isCustom(change.target().kind()))
                .forEach(change -> change.live()
                        .found()
                        .ifPresent(live -> frozen.put(change.id(), decisions.whole(change.target(), live))));
        return frozen;
    }

    /** The workloads that count as done before all their Pods are replaced, each with its whole live object. */
    private static List<Change> lagging(List<Change> changes, Decisions decisions) {
        List<Change> workloads = changes.stream()
                .filter(change -> Replicas.ROLLED_OUT.contains(change.target().kind()))
                .filter(change -> !change.target().directives().delete())
                .filter(change -> change.live()
                        .found()
                        .filter(live -> !change.target().directives().waits()
                                || Replicas.updateIsHeld(change.target().tree())
                                || Replicas.updateIsHeld(live))
                        .isPresent())
                .toList();
        return Concurrently.map(
                workloads,
                change -> Change.of(
                        change.target(),
                        change.action(),
                        new Live.Present(decisions.whole(
                                change.target(), change.live().found().orElseThrow()))));
    }

    private static List<String> notes(Desired desired, Installed installed, Options options, List<Removal> removals) {
        List<String> notes = new ArrayList<>();
        desired.excluded().stream()
                .filter(excluded -> excluded.manifest()
                        .id()
                        .equals(new ObjectId(
                                "apps", "Deployment", "openshift-cluster-version", "cluster-version-operator")))
                .findFirst()
                .ifPresent(excluded -> notes.add(excluded.manifest().id() + " is left out: it " + excluded.reason()));
        if (installed.lostInventory()) {
            notes.add(
                    "the inventory is missing or damaged, so objects are adopted anew and those that it listed cannot be pruned");
        }
        if (!desired.implicitCapabilities().isEmpty()) {
            notes.add("these capabilities stay enabled, because the cluster has their objects: "
                    + String.join(", ", desired.implicitCapabilities()));
        }
        if (!options.waits() && removals.stream().anyMatch(removal -> removal.fate() == Removal.Fate.PRUNE)) {
            notes.add("with --no-wait nothing is pruned; the next run that sees the release healthy does that");
        }
        removals.stream()
                .filter(removal -> removal.fate() == Removal.Fate.POSTPONE)
                .findFirst()
                .ifPresent(first ->
                        notes.add("some pruning is left to a later run, as for " + first.id() + ": " + first.reason()));
        return notes;
    }

    private static Redactor redactor(Desired desired, List<Change> changes, List<Dropped> dropped) {
        List<JsonNode> secrets = Stream.concat(
                        changes.stream()
                                .filter(change -> change.id().is(Kinds.SECRET))
                                .flatMap(change -> Stream.concat(
                                        Stream.of(change.target().tree()), change.live().found().stream())),
                        dropped.stream()
                                .filter(one -> one.id().is(Kinds.SECRET))
                                .flatMap(one -> one.live().found().stream()))
                .toList();
        if (secrets.isEmpty()) {
            return Redactor.none();
        }
        Set<String> names = new HashSet<>(Set.of(desired.release().version()));
        changes.forEach(change ->
                names.addAll(List.of(change.id().namespace(), change.id().name())));
        return Redactor.of(secrets, names);
    }
}
