package dev.lading.applier.preflight;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Live;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.state.Installed;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.SemVer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What a cluster can say against leaving its minor version. Patch releases always pass. */
public final class UpgradeGates {
    private static final ObjectId GATES = Resource.CONFIG_MAPS.id("openshift-config-managed", "admin-gates");
    private static final ObjectId ACKS = Resource.CONFIG_MAPS.id("openshift-config", "admin-acks");
    private static final Pattern GATE = Pattern.compile("ack-(\\d+\\.\\d+)-.+");

    private UpgradeGates() {}

    static List<Problem> check(Cluster cluster, Plan plan) {
        return VersionRules.step(plan)
                .filter(step -> step.raisesMinor() && !VersionRules.isUnderWay(plan, step.to()))
                .map(step -> against(cluster, plan.installed(), step.from()))
                .orElse(List.of());
    }

    /** Everything that holds the release at the minor version of {@code running}. */
    public static List<Problem> against(Cluster cluster, Installed installed, SemVer running) {
        Supplier<List<Problem>> acks =
                Concurrently.start(() -> guarded(Check.ADMIN_ACK, () -> missingAcks(cluster, installed, running)));
        List<Problem> problems = new ArrayList<>(guarded(Check.UPGRADEABLE, () -> operators(cluster, installed)));
        if (!installed.unmanaged().isEmpty()) {
            problems.add(Problem.of(
                    Check.UPGRADEABLE,
                    "spec.overrides marks objects unmanaged, which would keep them at the old minor version"));
        }
        problems.addAll(acks.get());
        return problems;
    }

    /** An operator of another release has no say. */
    private static List<String> operators(Cluster cluster, Installed installed) {
        String release = installed.version().map(ClusterVersion::name).orElse("");
        List<String> objections = new ArrayList<>();
        for (JsonNode operator : cluster.list(Kinds.CLUSTER_OPERATOR, "", "", "")) {
            Json.items(operator, "/status/conditions").stream()
                    .filter(_ -> Marks.owner(operator).isEmpty()
                            || Marks.owner(operator).equals(release))
                    .filter(condition -> Json.text(condition, "/type").equals("Upgradeable")
                            && Json.text(condition, "/status").equals("False"))
                    .forEach(condition -> objections.add(
                            "cluster operator " + Json.text(operator, "/metadata/name") + " reports Upgradeable=False: "
                                    + Json.text(condition, "/reason") + ": " + Json.text(condition, "/message")));
        }
        return objections;
    }

    private static List<String> missingAcks(Cluster cluster, Installed installed, SemVer running) {
        if (installed.inventory().find(GATES).isEmpty()) {
            return List.of();
        }
        Optional<JsonNode> gates = cluster.get(GATES);
        if (gates.isEmpty()) {
            return List.of(GATES + " is missing; apply the current release to restore it");
        }
        Map<String, String> acks =
                cluster.get(ACKS).map(found -> Json.textMap(found, "/data")).orElse(Map.of());
        List<String> missing = new ArrayList<>();
        Json.textMap(gates.get(), "/data").forEach((key, message) -> {
            Matcher gate = GATE.matcher(key);
            if (!gate.matches()) {
                missing.add(GATES + " has the malformed key " + key);
            } else if (gate.group(1).equals(running.major() + "." + running.minor()) && !"true".equals(acks.get(key))) {
                missing.add(message.strip() + " To acknowledge this, set " + key + " to \"true\" in " + ACKS);
            }
        });
        return missing;
    }

    /** A gate that cannot be read is closed. */
    private static List<Problem> guarded(Check check, Supplier<List<String>> objections) {
        try {
            return objections.get().stream()
                    .map(message -> Problem.of(check, message))
                    .toList();
        } catch (ApiException e) {
            if (Live.isLocal(e)) {
                return List.of(Problem.of(check, "this could not be checked: " + e.message()));
            }
            throw e;
        }
    }
}
