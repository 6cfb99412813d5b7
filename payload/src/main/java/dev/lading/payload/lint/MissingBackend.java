package dev.lading.payload.lint;

import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A webhook, APIService or conversion that calls a Service, or a port of one, that is not there. */
final class MissingBackend implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Set<ObjectId> reported = new HashSet<>();
        for (Backend backend : Backend.of(manifest)) {
            Optional<Manifest> service = catalog.find(backend.service());
            if (service.isPresent()) {
                checkPort(backend, Field.root(service.get()).get("spec"), report);
            } else if (reported.add(backend.service())) {
                report.warning(
                        "missing-service",
                        backend.field(),
                        backend.service() + " is not in the payload, and every call fails without it",
                        "Add it, unless the cluster already has it");
            }
        }
    }

    private static void checkPort(Backend backend, Field spec, Report report) {
        if (!spec.text("type").equals("ExternalName")
                && spec.items("ports").stream()
                        .noneMatch(port -> port.text("port").equals(backend.port()))) {
            report.error(
                    "missing-service-port",
                    backend.field() + ".port",
                    backend.service() + " has no port " + backend.port(),
                    "Use one of the Service's ports; the default is 443");
        }
    }
}
