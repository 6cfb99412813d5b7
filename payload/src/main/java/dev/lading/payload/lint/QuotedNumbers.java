package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.ArrayList;
import java.util.List;

/** A quoted port or count, as a template often leaves it. */
final class QuotedNumbers implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Field spec = Field.root(manifest).get("spec");
        List<Field> numbers = new ArrayList<>();
        if (manifest.id().is(Kinds.SERVICE)) {
            spec.items("ports").forEach(port -> numbers.addAll(List.of(port.get("port"), port.get("nodePort"))));
        } else if (Kinds.WORKLOADS.contains(manifest.id().groupKind())) {
            numbers.add(spec.get("replicas"));
            Field.containers(manifest)
                    .forEach(container ->
                            container.items("ports").forEach(port -> numbers.add(port.get("containerPort"))));
        }
        numbers.stream()
                .filter(number -> number.node().isString())
                .forEach(number -> report.error(
                        "not-a-number",
                        number.path(),
                        "is read as a string but must be a number",
                        "Remove the quotes"));
    }
}
