package dev.lading.payload.convert;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Ingress, from either v1beta1 to networking.k8s.io/v1. */
final class Ingresses {
    private Ingresses() {}

    static void toV1(Draft draft) {
        ObjectNode spec = draft.spec();
        nestService(Trees.objectAt(spec, "backend"));
        Trees.move(spec, "backend", spec, "defaultBackend");
        for (ObjectNode rule : Trees.objects(spec, "/rules")) {
            for (ObjectNode path : Trees.objects(rule, "/http/paths")) {
                Trees.setDefault(path, "pathType", "ImplementationSpecific");
                nestService(Trees.objectAt(path, "backend"));
            }
        }
    }

    private static void nestService(ObjectNode backend) {
        JsonNode port = backend.path("servicePort");
        if (!Trees.unset(backend, "serviceName")) {
            ObjectNode service = backend.putObject("service");
            Trees.move(backend, "serviceName", service, "name");
            Trees.move(backend, "servicePort", service.putObject("port"), port.isString() ? "name" : "number");
        }
        backend.remove("serviceName");
        backend.remove("servicePort");
    }
}
