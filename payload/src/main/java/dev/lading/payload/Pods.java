package dev.lading.payload;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the Pod that any of {@link Kinds#WORKLOADS} describes. */
public final class Pods {

    private record Source(GroupKind kind, FieldPath holder, String nameField) {
        Source(GroupKind kind, String holder, String nameField) {
            this(kind, FieldPath.parse(holder), nameField);
        }
    }

    private static final List<Source> SOURCES = Stream.concat(
                    Stream.of(
                            new Source(Kinds.CONFIG_MAP, "volumes[*].configMap", "name"),
                            new Source(Kinds.CONFIG_MAP, "volumes[*].projected.sources[*].configMap", "name"),
                            new Source(Kinds.SECRET, "volumes[*].secret", "secretName"),
                            new Source(Kinds.SECRET, "volumes[*].projected.sources[*].secret", "name"),
                            new Source(Kinds.SECRET, "volumes[*].csi.nodePublishSecretRef", "name"),
                            new Source(Kinds.SECRET, "imagePullSecrets[*]", "name"),
                            new Source(Kinds.PERSISTENT_VOLUME_CLAIM, "volumes[*].persistentVolumeClaim", "claimName")),
                    Stream.of("initContainers[*]", "containers[*]")
                            .flatMap(container -> Stream.of(
                                    new Source(
                                            Kinds.CONFIG_MAP, container + ".env[*].valueFrom.configMapKeyRef", "name"),
                                    new Source(Kinds.CONFIG_MAP, container + ".envFrom[*].configMapRef", "name"),
                                    new Source(Kinds.SECRET, container + ".env[*].valueFrom.secretKeyRef", "name"),
                                    new Source(Kinds.SECRET, container + ".envFrom[*].secretRef", "name"))))
            .toList();

    private Pods() {}

    /** The Pod's spec; a missing node when there is none. */
    public static JsonNode spec(JsonNode workload) {
        return workload.at(template(workload) + "/spec");
    }

    /** The field path of the Pod's spec. */
    public static String specField(JsonNode workload) {
        return (template(workload) + "/spec").substring(1).replace('/', '.');
    }

    public static Map<String, String> labels(JsonNode workload) {
        return Json.textMap(workload, template(workload) + "/metadata/labels");
    }

    /** The ServiceAccount that the Pod names; empty when it runs as the namespace's default one. */
    public static String serviceAccount(JsonNode workload) {
        String name = Json.text(spec(workload), "/serviceAccountName");
        return name.isEmpty() ? Json.text(spec(workload), "/serviceAccount") : name;
    }

    /** Its ServiceAccount ({@code default} when it names none), ConfigMaps, Secrets, claims and PriorityClass. */
    public static Set<ObjectId> references(JsonNode workload) {
        JsonNode spec = spec(workload);
        Set<ObjectId> references = new LinkedHashSet<>();
        if (!spec.isObject()) {
            return references;
        }
        String namespace = Json.text(workload, "/metadata/namespace");
        String account = serviceAccount(workload);
        references.add(ObjectId.of(Kinds.SERVICE_ACCOUNT, namespace, account.isEmpty() ? "default" : account));
        references.add(ObjectId.of(Kinds.PRIORITY_CLASS, "", Json.text(spec, "/priorityClassName")));
        for (Source source : SOURCES) {
            for (JsonNode holder : source.holder.find(spec)) {
                references.add(ObjectId.of(
                        source.kind, namespace, holder.path(source.nameField).stringValue("")));
            }
        }
        references.removeIf(id -> id.name().isEmpty());
        return references;
    }

    private static String template(JsonNode workload) {
        return switch (workload.path("kind").stringValue("")) {
            case "Pod" -> "";
            case "CronJob" -> "/spec/jobTemplate/spec/template";
            default -> "/spec/template";
        };
    }
}
