package dev.lading.payload.lint;

/** An operator with a webhook, in which lint finds nothing. Tests break it one way at a time. */
public final class Operator {
    public static final String YAML = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: operator, annotations: {lading.dev/depends-on: Job/migrate}}
            spec:
              selector: {matchLabels: {app: operator}}
              template:
                metadata: {labels: {app: operator}}
                spec:
                  serviceAccountName: operator
                  volumes: [{name: cert, secret: {secretName: serving}}]
                  containers:
                  - name: manager
                    env: [{name: LEVEL, value: "2"}, {name: MODE, value: fast}]
                    ports: [{name: hook, containerPort: 9443}, {containerPort: 9443, protocol: UDP}]
                    volumeMounts: [{name: cert, mountPath: /tls}]
            ---
            {apiVersion: v1, kind: ServiceAccount, metadata: {name: operator}}
            ---
            apiVersion: cert-manager.io/v1
            kind: Certificate
            metadata: {name: webhook, namespace: app}
            spec: {secretName: serving, isCA: false}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: webhook}
            spec: {selector: {app: operator}, ports: [{port: 443, targetPort: 9443}]}
            ---
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingWebhookConfiguration
            metadata: {name: operator}
            webhooks:
            - name: pods.example.com
              clientConfig: {service: {namespace: app, name: webhook}}
              rules: [{operations: [CREATE], apiGroups: [""], resources: [pods]}]
              namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [app]}]}
            ---
            apiVersion: batch/v1
            kind: Job
            metadata: {name: migrate, annotations: {lading.dev/timeout: 5m}}
            spec: {ttlSecondsAfterFinished: 600, template: {spec: {containers: [{name: job, args: [run]}]}}}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {user: YWRtaW4=}, stringData: {pin: "90210"}}
            ---
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: zones.example.com}
            spec: {group: example.com, names: {kind: Zone, plural: zones}, versions: [{name: v2, served: true, storage: true}]}
            ---
            {apiVersion: example.com/v2, kind: Zone, metadata: {name: east}}
            """;

    private Operator() {}
}
