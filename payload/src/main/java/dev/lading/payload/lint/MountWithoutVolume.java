package dev.lading.payload.lint;

import dev.lading.payload.Manifest;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** A container that mounts a volume its Pod does not have. */
final class MountWithoutVolume implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Field pod = Field.podSpec(manifest);
        Set<String> volumes = new HashSet<>();
        pod.items("volumes").forEach(volume -> volumes.add(volume.text("name")));
        Field.root(manifest)
                .get("spec")
                .items("volumeClaimTemplates")
                .forEach(claim -> volumes.add(claim.get("metadata").text("name")));
        for (Field container : Field.containers(manifest)) {
            Stream.concat(container.items("volumeMounts").stream(), container.items("volumeDevices").stream())
                    .filter(mount -> !volumes.contains(mount.text("name")))
                    .forEach(mount -> report.error(
                            "missing-volume",
                            mount.get("name").path(),
                            "the Pod has no volume \"" + mount.text("name") + "\"",
                            "Add it to " + pod.get("volumes").path()));
        }
    }
}
