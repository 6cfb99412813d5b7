package dev.lading.payload.lint;

import dev.lading.payload.Annotations;
import dev.lading.payload.FieldPath;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Reference;
import dev.lading.payload.Slot;
import java.util.List;

/** A dependency that can never be met. */
final class DependsOn implements Rule {
    private static final String FIELD = FieldPath.child("metadata.annotations", Annotations.DEPENDS_ON);

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        for (Reference reference : DependencyGraph.references(manifest)) {
            List<ObjectId> targets = catalog.dependencies().targets(reference, manifest);
            if (targets.isEmpty()) {
                report.error(
                        "dependency-missing",
                        FIELD,
                        reference + " is not among the selected objects",
                        "Check the name; an object in another namespace is Kind/namespace/name");
            }
            for (ObjectId target : targets) {
                int own = Slot.of(manifest).level();
                int level = catalog.find(target)
                        .map(found -> Slot.of(found).level())
                        .orElse(own);
                if (level > own) {
                    report.error(
                            "dependency-later",
                            FIELD,
                            target + " is in run level " + level + ", which starts only after this one, " + own,
                            "Move one of the two");
                }
            }
        }
        catalog.dependencies()
                .cycleFrom(manifest.id())
                .ifPresent(cycle -> report.error(
                        "dependency-cycle", FIELD, "these wait for each other: " + cycle, "Remove one dependency"));
    }
}
