package dev.lading.applier.desired;

import dev.lading.payload.Annotations;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Pods;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Gives the containers named in {@code config.openshift.io/inject-proxy} the cluster's proxy settings. */
final class ProxyInjection {
    private static final SortedMap<String, String> VARIABLES =
            new TreeMap<>(Map.of("HTTP_PROXY", "httpProxy", "HTTPS_PROXY", "httpsProxy", "NO_PROXY", "noProxy"));

    private ProxyInjection() {}

    static Target inject(Target target, Supplier<JsonNode> proxy) {
        String named = target.manifest().annotation(Annotations.INJECT_PROXY);
        if (named.isEmpty() || !(target.id().is(Kinds.DEPLOYMENT) || target.id().is(Kinds.DAEMON_SET))) {
            return target;
        }
        JsonNode settings = proxy.get().path("status");
        if (VARIABLES.values().stream()
                .allMatch(field -> settings.path(field).stringValue("").isEmpty())) {
            return target;
        }
        List<String> names = List.of(named.strip().split("\\s*,\\s*", -1));
        return target.edit(workload -> Stream.of("/containers", "/initContainers")
                .flatMap(field -> Json.items(Pods.spec(workload), field).stream())
                .filter(container -> names.contains(Json.text(container, "/name")))
                .forEach(container -> setVariables(container.withArrayProperty("env"), settings)));
    }

    private static void setVariables(ArrayNode env, JsonNode settings) {
        env.removeIf(variable -> VARIABLES.containsKey(Json.text(variable, "/name")));
        VARIABLES.forEach((name, field) -> env.addObject()
                .put("name", name)
                .put("value", settings.path(field).stringValue("")));
    }
}
