package dev.lading.applier;

import dev.lading.applier.Access.Reading;
import dev.lading.applier.kube.Api;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Cleanup;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Home;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.WriterLease;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Deletes on request: what upgrades left behind, or a whole release. */
record Teardown(Access access, Consumer<Event> events) {
    Outcome prune(Collection<Removal> chosen, Options options) {
        Reading now = access.read(options, true);
        Set<String> uids = chosen.stream().map(Removal::uid).collect(Collectors.toSet());
        List<Removal> removals = Cleanup.ofLeftBehind(now.cluster(), now.installed(), options.name()).stream()
                .map(removal -> removal.fate() == Removal.Fate.LEAVE && uids.contains(removal.uid())
                        ? new Removal(removal.entry(), Removal.Fate.PRUNE, "it was named", removal.uid())
                        : removal)
                .toList();
        if (removals.stream()
                .anyMatch(removal ->
                        removal.fate() == Removal.Fate.PRUNE && removal.id().equals(Home.ID))) {
            throw new RefusedException("the namespace " + Home.NAMESPACE
                    + " holds the state of every release, so Lading never deletes it");
        }
        return cleanUp(now, options, removals, false);
    }

    Outcome uninstall(Options options) {
        Reading now = access.read(options, true);
        if (now.installed().version().isEmpty()
                && now.installed().inventory().entries().isEmpty()) {
            throw new RefusedException("the cluster has no release named " + options.name());
        }
        return cleanUp(now, options, Cleanup.ofEverything(now.cluster(), now.installed(), options.name()), true);
    }

    private Outcome cleanUp(Reading now, Options options, List<Removal> removals, boolean endsRelease) {
        try (WriterLease lease = access.acquire(now, options)) {
            Outcome outcome = Cleanup.run(
                    now.cluster(), now.installed(), options, removals, lease, events, access.stopRequested());
            List<Removal> postponed = removals.stream()
                    .filter(removal -> removal.fate() == Removal.Fate.POSTPONE
                            && !removal.entry().is(Entry.Flag.LEFT_BEHIND))
                    .toList();
            if (outcome.succeeded() && endsRelease && !postponed.isEmpty()) {
                return outcome.failed(
                        "RemovalPostponed",
                        "the release stays, since " + postponed.getFirst().id() + " cannot go yet: "
                                + postponed.getFirst().reason()
                                + (postponed.size() > 1 ? " (and " + (postponed.size() - 1) + " more)" : ""));
            }
            Api guarded = now.cluster().api().guardedBy(lease::check);
            if (outcome.succeeded() && endsRelease) {
                ClusterVersionStore.delete(guarded, options.name());
            }
            if (outcome.succeeded()
                    && (endsRelease || now.installed().version().isEmpty())
                    && now.installed().inventory().entries().isEmpty()) {
                now.installed().inventory().discard(guarded);
            }
            return outcome;
        }
    }
}
