package dev.lading.applier.health;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ReadyRule;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Readiness as a pure function of a live object. */
public final class Health {
    private static final Map<GroupKind, BiFunction<JsonNode, Expectation, Verdict>> RULES = Map.of(
            Kinds.DEPLOYMENT,
            onceObserved(DeploymentRule::of),
            Kinds.DAEMON_SET,
            onceObserved(DaemonSetRule::of),
            Kinds.STATEFUL_SET,
            onceObserved(StatefulSetRule::of),
            Kinds.REPLICA_SET,
            onceObserved(ReplicaSetRule::of),
            Kinds.POD,
            (live, _) -> PodRule.of(live),
            Kinds.JOB,
            (live, _) -> JobRule.of(live),
            Kinds.CRD,
            (live, _) -> CrdRule.of(live),
            Kinds.API_SERVICE,
            (live, _) -> ApiServiceRule.of(live),
            Kinds.PERSISTENT_VOLUME_CLAIM,
            (live, _) -> ClaimRule.of(live),
            Kinds.CLUSTER_OPERATOR,
            ClusterOperatorRule::of);

    private Health() {}

    public static Verdict of(GroupKind kind, JsonNode live, Expectation expected) {
        if (Deletion.isUnderWay(live)) {
            return new Verdict.Waiting("Terminating", Deletion.describe(live));
        }
        long generation = Generations.of(live);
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
        return !Deletion.isUnderWay(live) && ClaimRule.isPending(live);
    }

    private static BiFunction<JsonNode, Expectation, Verdict> onceObserved(Function<JsonNode, Verdict> rule) {
        return (live, _) ->
                Generations.isObserved(live) ? rule.apply(live) : Generations.notObserved(Generations.of(live));
    }
}
