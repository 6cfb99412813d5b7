package dev.lading.payload.lint;

import dev.lading.payload.Manifest;

/** Two manifests for one object: which would win is left to chance. */
final class DefinedTwice implements Rule {
    @Override
    @SuppressWarnings("ReferenceEquality") // Equal copies are defined twice too.
    public void check(Manifest manifest, Catalog catalog, Report report) {
        catalog.find(manifest.id())
                .filter(first -> first != manifest)
                .ifPresent(first -> report.error(
                        "defined-twice",
                        "",
                        manifest.id() + " is already defined at " + first.place(),
                        "Remove or rename one"));
    }
}
