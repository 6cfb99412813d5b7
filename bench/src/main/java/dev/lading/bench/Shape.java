package dev.lading.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generated payloads. Each is made of components of twenty objects, a file each, and is the same every time. */
enum Shape {
    /** A Namespace for each component, with an account, RBAC, a Service, a Deployment and small ConfigMaps. */
    SMALL,
    /** A CRD for each component, with its instances. */
    CRDS,
    /** Like SMALL, but all in one namespace. */
    NAMESPACE,
    /** Like SMALL, with a run level for each component. */
    LEVELS;

    static final int COMPONENT_SIZE = 20;

    /** As scenarios name such a payload: {@code small-1000}. */
    String payload(int objects) {
        return name().toLowerCase(Locale.ROOT) + "-" + objects;
    }

    static String component(int number) {
        return "part-%04d".formatted(number);
    }

    void write(int objects, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (int number = 0; number < objects / COMPONENT_SIZE; number++) {
            String name = component(number);
            String file = this == LEVELS ? "0000_%02d_%s_all.yaml".formatted(10 + number, name) : name + ".yaml";
            Files.writeString(folder.resolve(file), String.join("---\n", documents(number)));
        }
    }

    private List<String> documents(int number) {
        String name = component(number);
        String namespace = this == NAMESPACE ? component(0) : name;
        String first = namespace.equals(name) ? namespace(name) : configMap(namespace, name, 0);
        return IntStream.range(0, COMPONENT_SIZE)
                .mapToObj(index -> {
                    if (index == 0) {
                        return first;
                    }
                    if (this == CRDS) {
                        return index == 1 ? crd(name) : instance(name, index);
                    }
                    return index <= WORKLOAD.size()
                            ? WORKLOAD.get(index - 1).formatted(namespace, name)
                            : configMap(namespace, name, index);
                })
                .toList();
    }

    private static final List<String> WORKLOAD = List.of("""
            apiVersion: v1
            kind: ServiceAccount
            metadata: {namespace: %1$s, name: %2$s}
            """, """
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata: {namespace: %1$s, name: %2$s}
            rules:
              - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch]}
            """, """
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {namespace: %1$s, name: %2$s}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %2$s}
            subjects:
              - {kind: ServiceAccount, namespace: %1$s, name: %2$s}
            """, """
            apiVersion: v1
            kind: Service
            metadata: {namespace: %1$s, name: %2$s}
            spec:
              selector: {app: %2$s}
              ports:
                - {name: http, port: 8080}
            """, """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {namespace: %1$s, name: %2$s}
            spec:
              replicas: 1
              selector:
                matchLabels: {app: %2$s}
              template:
                metadata:
                  labels: {app: %2$s}
                spec:
                  serviceAccountName: %2$s
                  containers:
                    - {name: server, image: "registry.example/server:1.0.0"}
            """);

    private static String namespace(String name) {
        return "apiVersion: v1\nkind: Namespace\nmetadata: {name: %s}\n".formatted(name);
    }

    private static String configMap(String namespace, String name, int index) {
        return """
                apiVersion: v1
                kind: ConfigMap
                metadata: {namespace: %s, name: %s-%d}
                data:
                  settings.conf: |
                    listen = :8080
                    workers = %d
                """.formatted(namespace, name, index, index);
    }

    private static String crd(String name) {
        String fields = IntStream.range(0, COMPONENT_SIZE)
                .mapToObj(index -> "field%d: {type: string, description: Setting %d.}".formatted(index, index))
                .collect(Collectors.joining(", "));
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%1$s.bench.example}
                spec:
                  group: %1$s.bench.example
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema:
                        openAPIV3Schema:
                          type: object
                          properties:
                            spec: {type: object, properties: {%2$s}}
                """.formatted(name, fields);
    }

    private static String instance(String name, int index) {
        return """
                apiVersion: %1$s.bench.example/v1
                kind: Widget
                metadata: {namespace: %1$s, name: widget-%2$d}
                spec: {field%2$d: set}
                """.formatted(name, index);
    }
}
