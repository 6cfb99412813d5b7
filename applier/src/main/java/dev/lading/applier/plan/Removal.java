package dev.lading.applier.plan;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.order.Pruned;
import dev.lading.applier.state.Entry;
import dev.lading.payload.Annotations;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The plan for one object that the inventory has and the payload does not. The uid is empty when it was not seen. */
public record Removal(Entry entry, Fate fate, String reason, String uid) {
    private static final Set<GroupKind> ADMISSION_RULES = Set.of(
            Kinds.MUTATING_WEBHOOKS,
            Kinds.VALIDATING_WEBHOOKS,
            Kinds.RESOURCE_QUOTA,
            Kinds.LIMIT_RANGE,
            new GroupKind(Kinds.VALIDATING_WEBHOOKS.group(), "ValidatingAdmissionPolicyBinding"),
            new GroupKind(Kinds.MUTATING_WEBHOOKS.group(), "MutatingAdmissionPolicyBinding"));

    public enum Fate {
        PRUNE,
        /** It stays, and is listed until {@code lading prune} deletes it. */
        LEAVE,
        /** It is gone, or is someone else's, so only its entry goes. */
        FORGET,
        /** It could not be read, or something may still need it, so a later run decides. */
        POSTPONE
    }

    /** Whether it is a rule of admission that the last completed release did not have. An update may be stuck on that. */
    boolean isUnprovenRule() {
        return fate == Fate.PRUNE && !entry.is(Entry.Flag.SETTLED) && ADMISSION_RULES.contains(id().groupKind());
    }

    public Pruned pruned(boolean first) {
        return new Pruned(id(), entry.level(), first);
    }

    public ObjectId id() {
        return entry.id();
    }

    /** Whether the object is still one to prune. One that was left behind goes only by name, whatever it says. */
    public boolean holdsFor(JsonNode live, String release) {
        return Meta.uid(live).equals(uid)
                && Marks.owner(live).equals(release)
                && (entry.is(Entry.Flag.LEFT_BEHIND) || !asksToBeKept(live));
    }

    static boolean asksToBeKept(JsonNode live) {
        return Json.annotation(live, Annotations.KEEP).equals("true");
    }

    Removal as(Fate other, String why) {
        return new Removal(entry, other, why, uid);
    }
}
