package dev.lading.applier.desired;

import dev.lading.applier.kube.Concurrently;
import dev.lading.payload.Annotations;
import dev.lading.payload.Directives;
import dev.lading.payload.FieldPath;
import dev.lading.payload.Finding;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Payload;
import dev.lading.payload.PayloadException;
import dev.lading.payload.ReadyRule;
import dev.lading.payload.Scopes;
import dev.lading.payload.Slot;
import dev.lading.payload.convert.Conversion;
import dev.lading.payload.convert.Converter;
import dev.lading.payload.convert.ServedApis;
import dev.lading.payload.convert.TypedDefaults;
import dev.lading.payload.lint.Lint;
import dev.lading.payload.select.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Takes selected manifests through conversion, placing, lint and preparation. */
final class Targets {
    record Built(List<Target> targets, List<Finding> warnings) {}

    private record Placed(Manifest manifest, Manifest modern, String convertedFrom, List<Finding> findings) {}

    private final Payload payload;
    private final Policy policy;
    private final String release;
    private final Surroundings surroundings;
    private final Scopes scopes;

    Targets(Payload payload, Policy policy, String release, Surroundings surroundings) {
        this.payload = payload;
        this.policy = policy;
        this.release = release;
        this.surroundings = surroundings;
        this.scopes = Scopes.of(payload.manifests());
    }

    ObjectId idOf(Manifest manifest) {
        return canonical(inNamespace(manifest).id());
    }

    Built build(Selection selection) {
        Set<Manifest> selected = Collections.newSetFromMap(new IdentityHashMap<>());
        selected.addAll(selection.included());
        selected.addAll(selection.deletions());
        List<Placed> placed = payload.manifests().stream()
                .filter(selected::contains)
                .map(this::place)
                .toList();

        // Made while lint runs, and never looked at when that finds an error.
        Supplier<List<Target>> targets = Concurrently.start(
                () -> placed.parallelStream().map(this::target).toList());
        List<Finding> findings = new ArrayList<>(payload.warnings());
        placed.forEach(one -> findings.addAll(one.findings()));
        findings.addAll(Lint.checkExcluded(selection.excluded()));
        findings.addAll(Lint.check(
                placed.stream()
                        .map(Placed::modern)
                        .filter(manifest -> !isDeletion(manifest))
                        .toList(),
                payload.layout()));
        if (selection.included().isEmpty()) {
            findings.add(Finding.error(
                    "empty-payload",
                    payload.manifests().getFirst().place(),
                    "",
                    "no manifest of the payload is selected",
                    "`lading render --excluded` gives the reason for each"));
        }
        List<Finding> located = payload.fields().locate(findings);
        if (located.stream().anyMatch(Finding::blocks)) {
            throw new PayloadException(located);
        }
        return new Built(withoutMootDeletions(inheritReadyRules(targets.get())), located);
    }

    private Placed place(Manifest written) {
        Manifest manifest = inNamespace(written);
        Conversion sent = Converter.convert(
                policy.forgivesFields() ? TypedDefaults.fill(manifest) : manifest, surroundings.served());
        Manifest modern =
                Converter.convert(sent.manifest(), ServedApis.current()).manifest();
        // An object that is only to be deleted needs no form that can be sent.
        return new Placed(
                sent.manifest(),
                modern,
                Objects.requireNonNullElse(sent.from(), ""),
                isDeletion(manifest) ? List.of() : sent.findings());
    }

    private Manifest inNamespace(Manifest manifest) {
        return scopes.namespaced(Converter.canonical(manifest.id().groupKind()))
                .or(() -> surroundings.namespaced().apply(manifest))
                .map(namespaced -> Scopes.place(manifest, namespaced, surroundings.namespace()))
                .orElse(manifest);
    }

    private Target target(Placed placed) {
        Manifest manifest = Preparation.prepare(placed.manifest(), release);
        Manifest modern = placed.modern().apiVersion().equals(manifest.apiVersion()) ? manifest : placed.modern();
        byte[] json = Digests.hashable(manifest);
        return new Target(
                canonical(manifest.id()),
                manifest,
                modern,
                Slot.of(manifest),
                directives(manifest),
                placed.convertedFrom(),
                placed.manifest().tree().path("status"),
                Digests.of(json),
                json.length);
    }

    /** A Secret's {@code stringData} is sent as {@code data}, so that is where its ignored fields are. */
    private static Directives directives(Manifest manifest) {
        Directives written = Directives.of(manifest);
        return manifest.id().is(Kinds.SECRET)
                ? written.withIgnoreFields(written.ignoreFields().stream()
                        .map(path -> FieldPath.parse(path.toString().replaceFirst("^\\.?stringData\\b", "data")))
                        .toList())
                : written;
    }

    /** An instance without a rule of its own takes the one that its CRD gives for all. */
    private static List<Target> inheritReadyRules(List<Target> targets) {
        Map<GroupKind, ReadyRule> rules = new HashMap<>();
        for (Target target : targets) {
            ReadyRule rule = target.directives().instancesReadyWhen();
            if (rule != null) {
                rules.put(new Crd(target.tree()).kind(), rule);
            }
        }
        return targets.stream()
                .map(target -> {
                    Directives own = target.directives();
                    ReadyRule rule = rules.get(target.kind());
                    return rule == null || own.readyWhen() != null ? target : target.with(own.withReadyWhen(rule));
                })
                .toList();
    }

    /** An object that the payload both defines and marks for deletion is wanted; one marked twice goes once. */
    private static List<Target> withoutMootDeletions(List<Target> targets) {
        Set<ObjectId> taken = targets.stream()
                .filter(target -> !target.directives().delete())
                .map(Target::id)
                .collect(Collectors.toCollection(HashSet::new));
        return targets.stream()
                .filter(target -> !target.directives().delete() || taken.add(target.id()))
                .toList();
    }

    private static boolean isDeletion(Manifest manifest) {
        return !manifest.annotation(Annotations.DELETE).isEmpty();
    }

    private static ObjectId canonical(ObjectId id) {
        return ObjectId.of(Converter.canonical(id.groupKind()), id.namespace(), id.name());
    }
}
