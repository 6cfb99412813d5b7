package dev.lading.applier.desired;

import dev.lading.applier.options.Options;
import dev.lading.applier.status.Release;
import dev.lading.payload.Finding;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Layout;
import dev.lading.payload.Payload;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import dev.lading.payload.ReleaseMetadata;
import dev.lading.payload.select.Capabilities;
import dev.lading.payload.select.Exclusion;
import dev.lading.payload.select.Profile;
import dev.lading.payload.select.Selection;
import dev.lading.registry.Loaded;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A release as one cluster should hold it.
 *
 * @param previous the versions that it says it can be reached from
 * @param namespace where manifests that name none go
 * @param targets in file order, those marked for deletion included
 * @param capabilities the enabled ones
 * @param implicitCapabilities enabled though not asked for, because turning one off would strand its objects
 */
public record Desired(
        Release release,
        String versionHash,
        boolean verified,
        List<String> previous,
        Policy policy,
        String namespace,
        List<Target> targets,
        List<Exclusion> excluded,
        List<Finding> warnings,
        Set<String> capabilities,
        Set<String> implicitCapabilities) {
    private static final String DERIVED_VERSION = "0.0.0-sha-";
    private static final int DERIVED_DIGITS = 12;

    /** @throws PayloadException with every finding, when one is an error */
    public static Desired of(Loaded loaded, Options options, Surroundings surroundings) {
        Payload payload = loaded.payload();
        Policy policy = Policy.of(payload.layout());
        Targets builder = new Targets(payload, policy, options.name(), surroundings);
        Set<String> enabled = new TreeSet<>(surroundings.requested().capabilities());
        enabled.addAll(policy.alwaysEnabled());
        enabled.addAll(surroundings.enabledBefore());
        Selection selection = Selection.of(payload, surroundings.requested().withCapabilities(enabled));
        List<String> needed = selection.excluded().stream()
                .filter(excluded -> !excluded.missingCapabilities().isEmpty()
                        && surroundings.installed().contains(builder.idOf(excluded.manifest())))
                .flatMap(excluded -> excluded.missingCapabilities().stream())
                .toList();
        if (enabled.addAll(needed)) {
            selection = Selection.of(payload, surroundings.requested().withCapabilities(enabled));
        }
        Set<String> implicit = new TreeSet<>(enabled);
        implicit.removeAll(surroundings.requested().capabilities());
        implicit.removeAll(policy.alwaysEnabled());

        Targets.Built built = builder.build(selection);
        ReleaseMetadata metadata = payload.metadata();
        return new Desired(
                release(loaded, options),
                Digests.versionHash(built.targets().stream().map(target -> target.level() + target.hash())),
                loaded.verified(),
                metadata == null ? List.of() : metadata.previous(),
                policy,
                surroundings.namespace(),
                built.targets().stream()
                        .map(target -> ProxyInjection.inject(target, surroundings.proxy()))
                        .toList(),
                selection.excluded(),
                built.warnings(),
                enabled,
                implicit);
    }

    /** What a first install leaves out, and why. It works on a payload that {@link #of} refuses. */
    public static List<Exclusion> exclusions(Payload payload, Profile requested) {
        Set<String> enabled = new TreeSet<>(requested.capabilities());
        enabled.addAll(Policy.of(payload.layout()).alwaysEnabled());
        return Selection.of(payload, requested.withCapabilities(enabled)).excluded();
    }

    /** A release without objects, which is what an uninstall moves towards. */
    public static Desired nothing(Release release) {
        return new Desired(
                release,
                "",
                false,
                List.of(),
                Policy.of(Layout.PLAIN),
                "",
                List.of(),
                List.of(),
                List.of(),
                Set.of(),
                Set.of());
    }

    /** Whether any manifest belongs to a capability. Where none does, the status need not list them. */
    public boolean usesCapabilities() {
        return Stream.concat(
                        targets.stream().map(Target::manifest),
                        excluded.stream().map(Exclusion::manifest))
                .anyMatch(manifest -> !Capabilities.of(manifest).isEmpty());
    }

    /** Whether a version is only a digest of the content, and so has no order. */
    public static boolean isDerived(String version) {
        return version.startsWith(DERIVED_VERSION);
    }

    /** The targets that should exist. */
    public List<Target> objects() {
        return targets.stream().filter(target -> !target.directives().delete()).toList();
    }

    public boolean defines(GroupKind kind) {
        return objects().stream()
                .anyMatch(target -> target.id().is(Kinds.CRD)
                        && new Crd(target.tree()).kind().equals(kind));
    }

    private static Release release(Loaded loaded, Options options) {
        ReleaseMetadata metadata = loaded.payload().metadata();
        String asked = options.releaseVersion();
        if (metadata == null) {
            String version = asked.isEmpty()
                    ? DERIVED_VERSION
                            + Digests.ofAll(loaded.payload().manifests()).substring(0, DERIVED_DIGITS)
                    : asked;
            return new Release(version, loaded.image(), "", List.of());
        }
        if (!asked.isEmpty() && !asked.equals(metadata.version())) {
            throw new PayloadException(Finding.error(
                    "release-version",
                    new Place("release-metadata", 0),
                    "version",
                    "the payload is version " + metadata.version() + ", not " + asked,
                    "Leave --release-version out"));
        }
        List<String> channels = Arrays.stream(metadata.metadata()
                        .getOrDefault("io.openshift.upgrades.graph.release.channels", "")
                        .split(",", -1))
                .map(String::strip)
                .filter(channel -> !channel.isEmpty())
                .distinct()
                .toList();
        return new Release(
                metadata.version(), loaded.image(), metadata.metadata().getOrDefault("url", ""), channels);
    }
}
