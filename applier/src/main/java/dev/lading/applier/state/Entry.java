package dev.lading.applier.state;

import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Slot;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * What the inventory knows of one object. It holds no part of the manifest.
 *
 * @param hash of the content last written; empty before the first write
 * @param runs for a Job, how each of its contents fared, oldest first
 */
public record Entry(
        ObjectId id,
        int level,
        String component,
        String hash,
        Observed observed,
        Set<Flag> flags,
        Map<String, JobRun> runs) {
    public enum Flag {
        /** A write was intended and is not known to have been made. */
        PENDING,
        /** Create-only, or annotated to be kept, so never pruned. */
        KEEP,
        /** Part of the last release that completed. */
        SETTLED,
        /** No longer in the payload, and not deleted. */
        LEFT_BEHIND
    }

    public enum JobRun {
        STARTED,
        SUCCEEDED,
        FAILED
    }

    /**
     * The object just after Lading's write.
     *
     * @param ownership a hash of the set of fields that Lading then owned, which shrinks when another changes one
     */
    public record Observed(String uid, String resourceVersion, long generation, String ownership) {
        public static final Observed NEVER = new Observed("", "", 0, "");

        public static Observed of(JsonNode live) {
            return new Observed(
                    Meta.uid(live),
                    Meta.resourceVersion(live),
                    Meta.generation(live),
                    ManagedFields.fingerprint(live, Resource.MANAGER));
        }
    }

    private static final int RUNS_KEPT = 20;

    public static Entry blank(ObjectId id) {
        return new Entry(id, Slot.DEFAULT_LEVEL, "", "", Observed.NEVER, Set.of(), Map.of());
    }

    public boolean is(Flag flag) {
        return flags.contains(flag);
    }

    public Entry with(Flag flag, boolean on) {
        Set<Flag> next = EnumSet.noneOf(Flag.class);
        next.addAll(flags);
        var _ = on ? next.add(flag) : next.remove(flag);
        return new Entry(id, level, component, hash, observed, next, runs);
    }

    public Entry at(Slot slot) {
        return new Entry(id, slot.level(), slot.component(), hash, observed, flags, runs);
    }

    public Entry written(String content, JsonNode live) {
        return new Entry(id, level, component, content, Observed.of(live), flags, runs).with(Flag.PENDING, false);
    }

    /** A success is never forgotten in favour of a lesser outcome. */
    public Entry ran(String content, JobRun outcome) {
        if (runs.get(content) == JobRun.SUCCEEDED) {
            return this;
        }
        var next = new LinkedHashMap<>(runs);
        next.putLast(content, outcome);
        if (next.size() > RUNS_KEPT) {
            next.pollFirstEntry();
        }
        return new Entry(id, level, component, hash, observed, flags, next);
    }
}
