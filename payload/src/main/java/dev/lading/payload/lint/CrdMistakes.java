package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.List;

/** A CRD that the server refuses whatever its schema, or an instance in a version that its CRD does not serve. */
final class CrdMistakes implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        if (manifest.id().is(Kinds.CRD)) {
            checkDefinition(manifest, report);
        }
        catalog.definitionOf(manifest.id().groupKind())
                .ifPresent(definition -> checkInstance(manifest, definition, report));
    }

    private static void checkDefinition(Manifest manifest, Report report) {
        Field spec = Field.root(manifest).get("spec");
        String name = spec.get("names").text("plural") + "." + spec.text("group");
        if (!name.startsWith(".")
                && !name.endsWith(".")
                && !name.equals(manifest.id().name())) {
            report.error("crd", "metadata.name", "must be the plural name and the group", "Name it " + name);
        }
        List<Field> versions = spec.items("versions");
        if (!versions.isEmpty()
                && versions.stream()
                                .filter(version -> version.text("storage").equals("true"))
                                .count()
                        != 1) {
            report.error("crd", "spec.versions", "exactly one version must have storage: true", "");
        }
    }

    private static void checkInstance(Manifest instance, Manifest definition, Report report) {
        String version = instance.apiVersion().substring(instance.apiVersion().indexOf('/') + 1);
        List<String> served = Field.root(definition).get("spec").items("versions").stream()
                .filter(candidate -> candidate.text("served").equals("true"))
                .map(candidate -> candidate.text("name"))
                .toList();
        if (!served.isEmpty() && !served.contains(version)) {
            report.error(
                    "version-not-served",
                    "apiVersion",
                    "the CRD at " + definition.place() + " does not serve " + version,
                    "Use " + String.join(" or ", served));
        }
    }
}
