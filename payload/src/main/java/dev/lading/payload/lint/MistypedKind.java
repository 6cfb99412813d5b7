package dev.lading.payload.lint;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Manifest;
import dev.lading.payload.Scopes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A slip in a built-in kind or its group. It would otherwise wait for a CRD that never comes. */
final class MistypedKind implements Rule {
    private static final String RULE = "unknown-kind";

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        GroupKind kind = manifest.id().groupKind();
        if (Scopes.builtInKinds().contains(kind) || catalog.definitionOf(kind).isPresent()) {
            return;
        }
        // A CRD's group has a dot, so nothing can add a kind to a group without one.
        boolean closed = !kind.group().contains(".");
        List<String> neighbours = Scopes.builtInKinds().stream()
                .filter(known -> known.group().equals(kind.group()))
                .map(GroupKind::kind)
                .sorted()
                .toList();
        Optional<String> meant =
                Spelling.meant(kind.kind(), neighbours).filter(known -> closed || known.equalsIgnoreCase(kind.kind()));
        if (meant.isPresent()) {
            report.error(
                    RULE,
                    "kind",
                    manifest.apiVersion() + " has no kind " + kind.kind(),
                    "Did you mean " + meant.get() + "?");
        } else if (closed) {
            Scopes.builtInKinds().stream()
                    .filter(known ->
                            known.kind().equals(kind.kind()) && !known.group().equals("extensions"))
                    .map(GroupKind::group)
                    .min(Comparator.naturalOrder())
                    .ifPresent(group -> report.error(
                            RULE,
                            "apiVersion",
                            manifest.apiVersion() + " has no kind " + kind.kind(),
                            group.isEmpty() ? "Use v1" : "It is in the group " + group));
        }
    }
}
