package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;

/** A workload whose Pods cannot be created unless the cluster already has its account. */
final class MissingServiceAccount implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        Field pod = Field.podSpec(manifest);
        String name = pod.node().isObject() ? Pods.serviceAccount(manifest.tree()) : "";
        ObjectId account = ObjectId.of(Kinds.SERVICE_ACCOUNT, manifest.id().namespace(), name);
        if (!name.isEmpty() && !name.equals("default") && catalog.find(account).isEmpty()) {
            report.warning(
                    "missing-service-account",
                    pod.get(pod.text("serviceAccountName").isEmpty() ? "serviceAccount" : "serviceAccountName")
                            .path(),
                    account + " is not in the payload, and no Pod is created without it",
                    "Add it, unless the cluster already has it");
        }
    }
}
