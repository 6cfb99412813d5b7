package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Pod that stays in ContainerCreating, because nothing makes the certificate it mounts. */
final class MissingCertificate implements Rule {
    private static final Pattern CERTIFICATE = Pattern.compile("cert|tls");

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        boolean backend = catalog.isBackend(manifest.id());
        // OpenShift's installer and operators make certificates for most of its workloads as they run.
        boolean guess = catalog.layout() == Layout.PLAIN;
        for (Field volume : Field.podSpec(manifest).items("volumes")) {
            Stream<Field> projected = volume.get("projected").items("sources").stream();
            Stream.concat(Stream.of(volume), projected)
                    .map(source -> source.get("secret"))
                    .forEach(source -> {
                        String field = source.node().has("secretName") ? "secretName" : "name";
                        ObjectId secret =
                                ObjectId.of(Kinds.SECRET, manifest.id().namespace(), source.text(field));
                        boolean required = !secret.name().isEmpty()
                                && !source.node().path("optional").booleanValue(false);
                        boolean certificate = backend
                                || (guess
                                        && CERTIFICATE
                                                .matcher(volume.text("name") + " " + secret.name())
                                                .find());
                        if (required && certificate && !catalog.secrets().provide(secret)) {
                            report.warning(
                                    "missing-certificate",
                                    source.get(field).path(),
                                    "nothing in the payload provides " + secret
                                            + ", and the Pod cannot start without it",
                                    "Add the Secret or a Certificate with this secretName, unless the cluster already has it");
                        }
                    });
        }
    }
}
