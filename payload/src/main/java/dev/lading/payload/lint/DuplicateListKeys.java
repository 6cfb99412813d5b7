package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Two items of a list under one key. Creating such an object may work; server-side apply refuses it. */
final class DuplicateListKeys implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Field pod = Field.podSpec(manifest);
        unique(Field.containers(manifest), "name", report);
        unique(pod.items("volumes"), "name", report);
        unique(pod.items("imagePullSecrets"), "name", report);
        unique(pod.items("hostAliases"), "ip", report);
        for (Field container : Field.containers(manifest)) {
            unique(container.items("env"), "name", report);
            unique(container.items("volumeMounts"), "mountPath", report);
            uniquePorts(container.items("ports"), "containerPort", report);
        }
        Field root = Field.root(manifest);
        if (manifest.id().is(Kinds.SERVICE)) {
            uniquePorts(root.get("spec").items("ports"), "port", report);
        } else if (manifest.id().is(Kinds.SERVICE_ACCOUNT)) {
            unique(root.items("secrets"), "name", report);
        } else if (Kinds.WEBHOOK_CONFIGURATIONS.contains(manifest.id().groupKind())) {
            unique(root.items("webhooks"), "name", report);
        }
    }

    private static void uniquePorts(List<Field> ports, String number, Report report) {
        unique(ports, "name", report);
        unique(ports, number, port -> port.text(number) + "/" + port.text("protocol", "TCP"), report);
    }

    private static void unique(List<Field> items, String field, Report report) {
        unique(items, field, item -> item.text(field), report);
    }

    private static void unique(List<Field> items, String field, Function<Field, String> key, Report report) {
        Map<String, Field> seen = new HashMap<>();
        for (Field item : items) {
            Field earlier = item.text(field).isEmpty() ? null : seen.putIfAbsent(key.apply(item), item);
            if (earlier != null) {
                String other = earlier.path().substring(earlier.path().lastIndexOf('.') + 1);
                report.error(
                        "duplicate-list-key",
                        item.get(field).path(),
                        key.apply(item) + " is already in " + other,
                        "Remove one");
            }
        }
    }
}
