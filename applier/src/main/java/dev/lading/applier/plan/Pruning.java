package dev.lading.applier.plan;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.desired.Bindings;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Home;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * Decides the fate of objects that have left the payload. Absence alone deletes only stateless objects that are
 * provably ours and that nothing left behind needs.
 *
 * @param prunes whether the layout deletes on absence at all
 * @param wantedUids the live objects that the payload still has, under whatever name
 */
public record Pruning(String release, boolean prunes, Set<String> wantedUids, Set<ObjectId> unmanaged) {
    /**
     * @param frozen the whole live objects that stay as they are, and so may use what the payload has dropped
     * @param lagging the workloads whose old Pods may outlast the rollout
     */
    public List<Removal> decide(List<Dropped> dropped, Map<ObjectId, JsonNode> frozen, List<Change> lagging) {
        Map<ObjectId, Removal> removals = new LinkedHashMap<>();
        dropped.forEach(one -> removals.put(one.id(), alone(one)));
        List<Dropped> ours = dropped.stream()
                .filter(one -> one.live() instanceof Live.Present
                        && requireNonNull(removals.get(one.id())).fate() != Removal.Fate.FORGET)
                .toList();
        Needs needs = new Needs(ours, frozen);
        spareNeeds(Removal.Fate.LEAVE, frozen.keySet(), removals, needs);
        Doubts doubts = new Doubts(dropped, lagging);
        removals.replaceAll((_, removal) -> removal.fate() != Removal.Fate.PRUNE
                ? removal
                : doubts.about(removal.entry())
                        .map(doubt -> removal.as(Removal.Fate.POSTPONE, doubt))
                        .orElse(removal));
        spareNeeds(Removal.Fate.POSTPONE, Set.of(), removals, needs);
        return List.copyOf(removals.values());
    }

    /** Passes a fate on to whatever the objects that have it, and the {@code others}, need. */
    private static void spareNeeds(
            Removal.Fate fate, Set<ObjectId> others, Map<ObjectId, Removal> removals, Needs needs) {
        Deque<ObjectId> staying = new ArrayDeque<>(others);
        removals.values().stream()
                .filter(removal -> removal.fate() == fate)
                .map(Removal::id)
                .forEach(staying::add);
        while (!staying.isEmpty()) {
            ObjectId stays = staying.remove();
            for (ObjectId needed : needs.of(stays)) {
                Removal doomed = removals.get(needed);
                if (doomed != null && doomed.fate() == Removal.Fate.PRUNE) {
                    removals.put(needed, doomed.as(fate, stays + " needs it"));
                    staying.add(needed);
                }
            }
        }
    }

    private Removal alone(Dropped dropped) {
        Entry entry = dropped.entry();
        return switch (dropped.live()) {
            case Live.Absent _ -> new Removal(entry, Removal.Fate.FORGET, "it is gone already", "");
            case Live.Unknown(var why) ->
                new Removal(entry, Removal.Fate.POSTPONE, "it cannot be read: " + why.message(), "");
            case Live.Present(var live) ->
                whyNotOurs(entry, live)
                        .map(reason -> new Removal(entry, Removal.Fate.FORGET, reason, ""))
                        .or(() -> whyItStays(entry, live)
                                .map(reason -> new Removal(entry, Removal.Fate.LEAVE, reason, Meta.uid(live))))
                        .orElse(new Removal(
                                entry, Removal.Fate.PRUNE, "it is no longer in the payload", Meta.uid(live)));
        };
    }

    private Optional<String> whyNotOurs(Entry entry, JsonNode live) {
        String owner = Marks.owner(live);
        if (wantedUids.contains(Meta.uid(live))) {
            return Optional.of("the payload has it under another API group");
        }
        if (!owner.equals(release)) {
            return Optional.of(
                    owner.isEmpty()
                            ? "it does not carry this release's mark"
                            : "it now belongs to the release " + owner);
        }
        return Decisions.isRecorded(entry, live) ? Optional.empty() : Optional.of("someone else has created it anew");
    }

    private Optional<String> whyItStays(Entry entry, JsonNode live) {
        ObjectId id = entry.id();
        Optional<String> stateful = Stateless.whyNot(id.groupKind(), live);
        if (stateful.isPresent()) {
            return stateful;
        }
        if (entry.is(Entry.Flag.KEEP) || Removal.asksToBeKept(live)) {
            return Optional.of("it is create-only or annotated to be kept");
        }
        if (Decisions.isAmong(unmanaged, id)) {
            return Optional.of("spec.overrides marks it unmanaged");
        }
        if (id.namespace().equals(Home.NAMESPACE)
                || (Kinds.BINDINGS.contains(id.groupKind())
                        && Bindings.serviceAccounts(id, live).stream()
                                .anyMatch(account -> account.namespace().equals(Home.NAMESPACE)))) {
            return Optional.of("Lading itself may need it");
        }
        if (Json.items(live, "/metadata/ownerReferences").stream()
                        .anyMatch(owner -> owner.path("controller").asBoolean(false))
                || ManagedFields.fingerprint(live, Resource.MANAGER).isEmpty()) {
            return Optional.of("something else has taken it over");
        }
        if (!prunes) {
            return Optional.of("this layout deletes only what is annotated for deletion");
        }
        return entry.is(Entry.Flag.LEFT_BEHIND) ? Optional.of("an earlier upgrade left it behind") : Optional.empty();
    }
}
