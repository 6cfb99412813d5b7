package dev.lading.applier.health;

import dev.lading.applier.kube.Meta;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ReadyRule;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Readiness as a pure function of a live object. */
public final class Health {
    private static final Map<GroupKind, BiFunction<JsonNode, Expectation, Verdict>> RULES = Map.ofEntries(
            Map.entry(Kinds.DEPLOYMENT, onceObserved(DeploymentRule::of)),
            Map.entry(Kinds.DAEMON_SET, onceObserved(DaemonSetRule::of)),
            Map.entry(Kinds.STATEFUL_SET, onceObserved(StatefulSetRule::of)),
            Map.entry(Kinds.REPLICA_SET, onceObserved(ReplicaSetRule::of)),
            Map.entry(Kinds.REPLICATION_CONTROLLER, onceObserved(ReplicaSetRule::of)),
            Map.entry(Kinds.POD, (live, _) -> PodRule.of(live)),
            Map.entry(Kinds.JOB, (live, _) -> JobRule.of(live)),
            Map.entry(Kinds.CRD, (live, _) -> CrdRule.of(live)),
            Map.entry(Kinds.API_SERVICE, (live, _) -> ApiServiceRule.of(live)),
            Map.entry(Kinds.PERSISTENT_VOLUME_CLAIM, (live, _) -> ClaimRule.of(live)),
            Map.entry(Kinds.CLUSTER_OPERATOR, ClusterOperatorRule::of));

    private Health() {}

    public static Verdict of(GroupKind kind, JsonNode live, Expectation expected) {
        if (Meta.terminating(live)) {
            return new Verdict.Waiting("Terminating", Deletion.describe(live));
        }
        long generation = Meta.generation(live);
        if (generation > 0 && generation < expected.generation()) {
            // A watch can deliver the object as it was before our write.
            return Generations.notObserved(expected.generation());
        }
        Verdict builtIn = RULES.getOrDefault(kind, ConventionRule::of).apply(live, expected);
        ReadyRule rule = expected.rule();
        if (rule == null) {
            return builtIn;
        }
        Verdict declared = DeclaredRule.of(live, rule, expected);
        return declared instanceof Verdict.Waiting && builtIn instanceof Verdict.Failed ? builtIn : declared;
    }

    /** Whether the kind has a rule of its own, rather than the Ready convention. */
    public static boolean hasRule(GroupKind kind) {
        return RULES.containsKey(kind);
    }

    /** Whether a claim is unbound, which is as it should be while its StorageClass waits for a first Pod. */
    public static boolean isPendingClaim(JsonNode live) {
        return !Meta.terminating(live) && ClaimRule.isPending(live);
    }

    private static BiFunction<JsonNode, Expectation, Verdict> onceObserved(Function<JsonNode, Verdict> rule) {
        return (live, _) ->
                Generations.isObserved(live) ? rule.apply(live) : Generations.notObserved(Meta.generation(live));
    }
}
