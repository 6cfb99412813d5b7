package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import java.util.stream.Collectors;

/** A Service that sends traffic where no container listens, typically 443 for a webhook server on 9443. */
final class TargetPortNotExposed implements Rule {
    private static final String RULE = "target-port";
    private static final int PORTS_SHOWN = 8;

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        if (!manifest.id().is(Kinds.SERVICE)) {
            return;
        }
        SelectedPods pods = catalog.podsOf(manifest);
        boolean backend = catalog.isBackend(manifest.id());
        if (pods.workloads().isEmpty()) {
            if (backend && !manifest.tree().at("/spec/selector").isEmpty() && catalog.layout() == Layout.PLAIN) {
                report.warning(
                        "service-selects-nothing",
                        "spec.selector",
                        "matches no workload in the payload, yet the API server calls this Service",
                        "Check it against the Pod template's labels");
            }
            return;
        }
        for (Field port : Field.root(manifest).get("spec").items("ports")) {
            String target = port.text("targetPort", port.text("port"));
            boolean named = port.node().path("targetPort").isString();
            // Declaring a numbered port is optional, so silence about ports is no evidence.
            boolean listening = pods.ports().contains(target)
                    || (!named
                            && (pods.mentioned().contains(target)
                                    || pods.ports().isEmpty()));
            // OpenShift's operators often listen on other ports than they declare, which harms nothing.
            if (!listening && (named || backend || catalog.layout() == Layout.PLAIN)) {
                String field = port.get("targetPort").path();
                String message =
                        "no container of " + pods.workloads().getFirst().id() + " exposes port " + target;
                String fix = pods.ports().isEmpty()
                        ? "Name the port in the container"
                        : "Declare the port, or set targetPort to one of "
                                + pods.ports().stream().limit(PORTS_SHOWN).collect(Collectors.joining(", "));
                if (named && backend) {
                    report.error(RULE, field, message, fix);
                } else {
                    report.warning(RULE, field, message, fix);
                }
            }
        }
    }
}
