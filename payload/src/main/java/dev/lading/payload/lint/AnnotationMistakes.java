package dev.lading.payload.lint;

import dev.lading.payload.Annotations;
import dev.lading.payload.Directives;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One of our annotations, or a release's, that would be ignored: misspelt, misplaced or with a bad value. */
final class AnnotationMistakes implements Rule {
    private static final String OURS = "lading.dev/";
    private static final String RULE = "annotation-name";
    private static final List<String> KNOWN = List.of(
            Annotations.RUN_LEVEL,
            Annotations.COMPONENT,
            Annotations.DEPENDS_ON,
            Annotations.READY_WHEN,
            Annotations.INSTANCES_READY_WHEN,
            Annotations.WAIT,
            Annotations.TIMEOUT,
            Annotations.IGNORE_FIELDS,
            Annotations.RECREATE,
            Annotations.KEEP,
            Annotations.CREATE_ONLY,
            Annotations.DELETE,
            Annotations.INJECT_PROXY,
            Annotations.FEATURE_SET,
            Annotations.FEATURE_GATE,
            Annotations.MAJOR_VERSION,
            Annotations.CAPABILITY);
    private static final List<String> PREFIXES = List.of(Annotations.INCLUDE_PREFIX, Annotations.EXCLUDE_PREFIX);

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Directives directives = Directives.of(manifest, report.findings());
        List<Field> metadata = Field.metadata(manifest);
        Field annotations = metadata.getFirst().get("annotations");
        for (String key : annotations.node().propertyNames()) {
            checkName(key, annotations, report);
        }
        if (directives.instancesReadyWhen() != null && !manifest.id().is(Kinds.CRD)) {
            report.warning(
                    RULE,
                    annotations.pathTo(Annotations.INSTANCES_READY_WHEN),
                    "has an effect only on a CRD",
                    "Use " + Annotations.READY_WHEN);
        }
        misplaced(metadata.getFirst().get("labels"), annotations, report);
        if (metadata.size() > 1) {
            misplaced(metadata.getLast().get("annotations"), annotations, report);
        }
    }

    /** The known annotation that a key is a slip away from. */
    private static Optional<String> meant(String key) {
        int name = key.indexOf('/') + 1;
        String prefix = key.substring(0, name);
        if (PREFIXES.contains(prefix)) {
            return Optional.empty();
        }
        String inOurDomain = OURS + key.substring(name);
        if (key.startsWith("lading") && !key.startsWith(OURS) && KNOWN.contains(inOurDomain)) {
            return Optional.of(inOurDomain);
        }
        return Spelling.meant(key, KNOWN)
                .or(() -> Spelling.meant(prefix, PREFIXES).map(known -> known + key.substring(name)));
    }

    private static void checkName(String key, Field annotations, Report report) {
        Optional<String> meant = meant(key);
        if (meant.isPresent() && (key.startsWith(OURS) || key.startsWith("release.openshift.io/"))) {
            report.error(
                    RULE, annotations.pathTo(key), "is not a known annotation", "Did you mean " + meant.get() + "?");
        } else if (meant.isPresent()) {
            report.warning(
                    RULE, annotations.pathTo(key), "has no effect on Lading", "Did you mean " + meant.get() + "?");
        } else if (key.startsWith(OURS) && !KNOWN.contains(key)) {
            String known = KNOWN.stream()
                    .filter(name -> name.startsWith(OURS))
                    .map(name -> name.substring(OURS.length()))
                    .collect(Collectors.joining(", "));
            report.warning(
                    RULE, annotations.pathTo(key), "is not an annotation that Lading reads", "Those are " + known);
        }
    }

    private static void misplaced(Field wrong, Field right, Report report) {
        for (String key : wrong.node().propertyNames()) {
            if (key.startsWith(OURS) && KNOWN.contains(key) && !right.node().has(key)) {
                report.warning(RULE, wrong.pathTo(key), "has no effect here", "Move it to metadata.annotations");
            }
        }
    }
}
