package dev.lading.sandbox;

import static dev.lading.sandbox.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackendsTest {
    private static final String SERVICE = "service: {namespace: NS, name: app}";

    private final Scene scene = Scene.in(Sandbox.shared());

    @BeforeEach
    void createService() {
        scene.apply(
                "{apiVersion: v1, kind: Service, metadata: {name: app}, spec: {selector: {app: app}, ports: [{name: https, port: 443}]}}");
    }

    @Test
    void aWebhookAnswersOnlyWhileItsPodIsReadyAndCanDeny() {
        webhook("", SERVICE);
        eventually().until(() -> tryWrite().stderr().contains("no endpoints available for service"));

        scene.pod("");
        scene.waitFor("condition=Ready", "pod/app");
        assertThat(tryWrite().exitCode()).isZero();

        scene.pod("@deny: not on a Friday");
        assertThat(tryWrite().stderr()).contains("denied the request: not on a Friday");

        scene.kubectl("delete", "pod/app");
        assertThat(tryWrite().stderr()).contains("no endpoints available for service");
    }

    @Test
    void anInjectAnnotationGetsTheAuthority() {
        webhook("cert-manager.io/inject-ca-from: NS/app", SERVICE + ", caBundle: Cg==");
        scene.pod("");

        eventually()
                .untilAsserted(() -> assertThat(
                                scene.get("validatingwebhookconfiguration/" + scene.namespace(), "{..caBundle}"))
                        .hasSizeGreaterThan(100));
        eventually().until(() -> tryWrite().exitCode() == 0);
    }

    @Test
    void aWebhookUrlIsCalledOnlyOnLoopback() throws Exception {
        var calls = new AtomicInteger();
        var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(
                new HttpsConfigurator(scene.sandbox().serving().sslContext()));
        server.createContext("/", exchange -> {
            calls.incrementAndGet();
            exchange.sendResponseHeaders(500, -1);
        });
        server.start();
        try {
            int port = server.getAddress().getPort();
            // Another spelling of this test's own server: were it let through, nothing else would be reached.
            webhook("", "url: 'https://[::ffff:127.0.0.1]:" + port + "'");
            eventually().until(() -> tryWrite().stderr().contains("the sandbox connects only to"));
            assertThat(calls).hasValue(0);

            webhook("", "url: 'https://127.0.0.1:" + port + "'");
            eventually().until(() -> tryWrite().exitCode() != 0 && calls.get() > 0);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void anApiServiceTurnsAvailableWithItsPod() {
        String name = "apiservice/v1." + scene.namespace() + ".example.com";
        scene.apply("""
                apiVersion: apiregistration.k8s.io/v1
                kind: APIService
                metadata: {name: v1.NS.example.com, annotations: {service.beta.openshift.io/inject-cabundle: "true"}}
                spec: {group: NS.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 100, %s}
                """.formatted(SERVICE));
        scene.waitFor("condition=Available=false", name);
        scene.pod("");
        scene.waitFor("condition=Available", name);

        assertThat(scene.kubectl("get", "--raw", "/apis/" + scene.namespace() + ".example.com/v1"))
                .contains("APIResourceList");
        scene.kubectl("delete", name);
    }

    @Test
    void aConversionWebhookRelabelsObjects() {
        scene.pod("");
        scene.apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: gadgets.NS.example.com, annotations: {service.beta.openshift.io/inject-cabundle: "true"}}
                spec:
                  group: NS.example.com
                  scope: Namespaced
                  names: {kind: Gadget, plural: gadgets}
                  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {%s}}}
                  versions:
                    - {name: v1, served: true, storage: true, schema: &any {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                    - {name: v2, served: true, storage: false, schema: *any}
                """.formatted(SERVICE));
        String group = scene.namespace() + ".example.com";
        eventually()
                .until(() -> !scene.get("crd/gadgets." + group, "{..caBundle}").isEmpty());
        eventually()
                .until(() ->
                        scene.tryApply("{apiVersion: NS.example.com/v2, kind: Gadget, metadata: {name: g}, size: 3}")
                                        .exitCode()
                                == 0);

        assertThat(scene.get("gadgets.v1." + group + "/g", "{.apiVersion} {.size}"))
                .isEqualTo(group + "/v1 3");
    }

    private void webhook(String annotations, String clientConfig) {
        scene.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: NS, annotations: {%s}}
                webhooks:
                  - name: check.example.com
                    admissionReviewVersions: [v1]
                    sideEffects: None
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NS}}
                    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]
                    clientConfig: {%s}
                """.formatted(annotations, clientConfig));
    }

    private CommandResult tryWrite() {
        return scene.sandbox().kubectl("-n", scene.namespace(), "create", "secret", "generic", "s", "--dry-run=server");
    }
}
