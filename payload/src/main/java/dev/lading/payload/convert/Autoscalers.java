package dev.lading.payload.convert;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** HorizontalPodAutoscaler, between its v2 versions. */
final class Autoscalers {
    private Autoscalers() {}

    static void beta1ToV2(Draft draft) {
        for (ObjectNode metric : Trees.objects(draft.spec(), "/metrics")) {
            nestTarget(Trees.objectAt(metric, "resource"));
            nestTarget(Trees.objectAt(metric, "containerResource"));
            nestTarget(nestMetric(Trees.objectAt(metric, "pods"), "selector"));
            nestTarget(nestMetric(Trees.objectAt(metric, "external"), "metricSelector"));

            ObjectNode object = nestMetric(Trees.objectAt(metric, "object"), "selector");
            Trees.move(object, "target", object, "describedObject");
            Trees.move(object, "averageValue", object, "targetAverageValue");
            nestTarget(object);
        }
        retarget(draft);
    }

    /** A server without these autoscaler versions has lost the workloads' beta versions too. */
    static void retarget(Draft draft) {
        ObjectNode target = Trees.objectAt(draft.spec(), "scaleTargetRef");
        String apiVersion = Json.text(target, "/apiVersion");
        String kind = Json.text(target, "/kind");
        if (ApiHistory.find(apiVersion, kind).isPresent()
                && Converter.canonical(GroupKind.of(apiVersion, kind)).group().equals("apps")) {
            target.put("apiVersion", "apps/v1");
        }
    }

    static void toBeta2(Draft draft) {
        for (String direction : List.of("scaleUp", "scaleDown")) {
            if (draft.spec().path("behavior").path(direction).hasNonNull("tolerance")) {
                draft.refuse(
                        "spec.behavior." + direction + ".tolerance",
                        "the server's newest version, autoscaling/v2beta2, has no tolerance",
                        "Remove the field, or upgrade the cluster");
            }
        }
    }

    private static ObjectNode nestMetric(ObjectNode source, String selectorField) {
        ObjectNode metric = source.putObject("metric");
        Trees.move(source, "metricName", metric, "name");
        Trees.move(source, selectorField, metric, "selector");
        return source;
    }

    private static void nestTarget(ObjectNode source) {
        ObjectNode target = source.putObject("target");
        Trees.move(source, "targetAverageUtilization", target, "averageUtilization");
        Trees.move(source, "targetAverageValue", target, "averageValue");
        Trees.move(source, "targetValue", target, "value");
        if (target.has("averageUtilization")) {
            target.put("type", "Utilization");
        } else {
            target.put("type", target.has("averageValue") ? "AverageValue" : "Value");
        }
    }
}
