package dev.lading.payload.read;

import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import dev.lading.payload.decode.Document;
import java.util.List;
import java.util.Set;

/** Recognises the input of tools whose output is what Lading reads. */
final class Renderers {
    static final String RULE = "needs-rendering";

    private Renderers() {}

    static void refuseCharts(String origin, List<String> names) {
        for (String name : names) {
            if (PayloadFiles.baseName(name).equals("Chart.yaml")) {
                throw new PayloadException(
                        refusal(origin, name, "a Helm chart", "helm template --include-crds --no-hooks NAME"));
            }
        }
    }

    static boolean isKustomization(String name) {
        return Set.of("kustomization.yaml", "kustomization.yml", "Kustomization")
                .contains(PayloadFiles.baseName(name));
    }

    /** Goes by content too, since Flux has an object of that kind and file name. */
    static boolean isKustomization(Document document) {
        String apiVersion = Json.text(document.root(), "/apiVersion");
        return apiVersion.startsWith("kustomize.config.k8s.io/")
                || (apiVersion.isEmpty() && isKustomization(document.place().file()));
    }

    static Finding kustomization(String origin, String name) {
        return refusal(origin, name, "a kustomization", "kubectl kustomize");
    }

    private static Finding refusal(String origin, String name, String what, String command) {
        String parent = name.substring(0, Math.max(0, name.lastIndexOf('/')));
        String folder = origin.equals(name) ? "FOLDER" : parent.isEmpty() ? origin : origin + "/" + parent;
        String quoted = folder.matches("[\\w./][\\w./@+-]*") ? folder : "'" + folder.replace("'", "'\\''") + "'";
        return Finding.error(
                RULE,
                new Place(name, 0),
                "",
                "this is " + what + ", which Lading does not render",
                "Run: " + command + " " + quoted + " | lading apply -");
    }
}
