package dev.lading.payload.lint;

import dev.lading.payload.Finding;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import dev.lading.payload.select.Exclusion;
import java.util.ArrayList;
import java.util.List;

/** Runs every rule. No rule throws, whatever the shape of a tree. */
public final class Lint {
    private static final List<Rule> RULES = List.of(
            new DefinedTwice(),
            new AnnotationMistakes(),
            new DependsOn(),
            new NamesAndLabels(),
            new MistypedKind(),
            new StringValues(),
            new QuotedScalars(),
            new TooLarge(),
            new DuplicateListKeys(),
            new SelectorMissesTemplate(),
            new MountWithoutVolume(),
            new MissingServiceAccount(),
            new MissingCertificate(),
            new TargetPortNotExposed(),
            new MissingBackend(),
            new WebhookBlocksItself(),
            new ShortJobTtl(),
            new CrdMistakes());

    private Lint() {}

    /** Checks selected manifests that are in current API versions and have their namespaces. Findings are in file order. */
    public static List<Finding> check(List<Manifest> placed, Layout layout) {
        Catalog catalog = new Catalog(placed, layout);
        List<Finding> findings = new ArrayList<>();
        for (Manifest manifest : placed) {
            Report report = new Report(manifest.place(), findings::add);
            RULES.forEach(rule -> rule.check(manifest, catalog, report));
        }
        return List.copyOf(findings);
    }

    /** Warns of manifests that were left out because of what looks like a slip in their annotations. */
    public static List<Finding> checkExcluded(List<Exclusion> excluded) {
        List<Finding> findings = new ArrayList<>();
        for (Exclusion exclusion : excluded) {
            SelectionMistakes.check(exclusion, new Report(exclusion.manifest().place(), findings::add));
        }
        return List.copyOf(findings);
    }
}
