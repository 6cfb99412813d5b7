package dev.lading.sandbox.standin;

import dev.lading.sandbox.standin.Script.Failure;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reports one ClusterOperator. It writes only when its orders change, so a status edited by hand stays. */
final class OperatorRole implements Role {
    static final String PATH = "/apis/config.openshift.io/v1/clusteroperators";
    private static final String EXPECTED_VERSIONS = "lading.dev/expected-versions";
    private static final List<String> OWN_CONDITIONS = List.of("Available", "Progressing", "Degraded");

    private record Orders(JsonNode versions, Script script) {}

    private final Api api;
    private final Map<String, String> defaults;
    private @Nullable Orders orders;
    private Instant due = Instant.MIN;
    private boolean announced;
    private boolean done;

    OperatorRole(Api api, Map<String, String> defaults) {
        this.api = api;
        this.defaults = defaults;
    }

    @Override
    public Duration act(Resource operator) throws IOException, InterruptedException {
        var latest = new Orders(expectedVersions(operator), script(operator));
        if (!latest.equals(orders)) {
            boolean alreadyThere = operator.holds("Available")
                    && latest.versions().equals(operator.json().at("/status/versions"));
            orders = latest;
            due = Instant.now()
                    .plus(alreadyThere ? Duration.ZERO : latest.script().delay());
            announced = false;
            done = false;
        }
        if (done || latest.script().ignored()) {
            return UNTIL_IT_CHANGES;
        }
        Duration left = Duration.between(Instant.now(), due);
        if (left.isPositive()) {
            if (!announced) {
                report(operator, latest, true);
                announced = true;
            }
            return left;
        }
        report(operator, latest, false);
        done = true;
        return UNTIL_IT_CHANGES;
    }

    private Script script(Resource operator) {
        try {
            return Script.of(operator, defaults);
        } catch (IllegalArgumentException mistyped) {
            return Script.parse(Map.of("fail", "degraded", "message", String.valueOf(mistyped.getMessage())));
        }
    }

    private void report(Resource operator, Orders orders, boolean progressing)
            throws IOException, InterruptedException {
        Script script = orders.script();
        boolean degraded = !progressing && script.failure() == Failure.DEGRADED;
        boolean available = progressing ? operator.holds("Available") : script.failure() != Failure.UNAVAILABLE;
        String trouble = progressing ? "Starting" : script.messageOr("The operand is failing");
        var conditions = new ArrayList<Object>(List.of(
                condition(operator, "Available", available, available ? "" : trouble),
                condition(operator, "Progressing", progressing, progressing ? "Rolling out" : ""),
                condition(operator, "Degraded", degraded, degraded ? trouble : "")));
        operator.json()
                .at("/status/conditions")
                .valueStream()
                .filter(condition ->
                        !OWN_CONDITIONS.contains(condition.path("type").asString("")))
                .forEach(conditions::add);
        var status = new HashMap<String, Object>(Map.of("conditions", conditions));
        if (!progressing && !orders.versions().isEmpty()) {
            status.put("versions", orders.versions());
        }
        var unchanged = Map.of("resourceVersion", operator.text("/metadata/resourceVersion"));
        api.merge(PATH + "/" + operator.name() + "/status", Map.of("metadata", unchanged, "status", status));
    }

    private static Map<String, String> condition(Resource operator, String type, boolean holds, String message) {
        return operator.newCondition(type, holds, message.isEmpty() ? "AsExpected" : "StandIn", message);
    }

    private static JsonNode expectedVersions(Resource operator) {
        return JsonMapper.shared()
                .valueToTree(Stream.of(operator.annotations()
                                .path(EXPECTED_VERSIONS)
                                .asString("")
                                .split(","))
                        .map(pair -> pair.split("=", 2))
                        .filter(pair -> pair.length == 2)
                        .map(pair -> Map.of("name", pair[0].strip(), "version", pair[1].strip()))
                        .toList());
    }
}
