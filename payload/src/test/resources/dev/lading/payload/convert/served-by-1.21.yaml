# Old versions that Kubernetes 1.21 serves beside a newer one.
apiVersion: extensions/v1beta1
kind: Ingress
metadata: {name: extensions}
spec:
  backend: {serviceName: web, servicePort: 80}
  tls: [{hosts: [a.example.com], secretName: tls}]
  rules:
    - host: a.example.com
      http:
        paths:
          - backend: {serviceName: web, servicePort: http}
          - {path: /api, pathType: Prefix, backend: {serviceName: api, servicePort: 8080}}
    - host: b.example.com
---
apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata: {name: networking}
spec:
  ingressClassName: edge
  backend:
    resource: {apiGroup: example.com, kind: Bucket, name: site}
---
apiVersion: networking.k8s.io/v1beta1
kind: IngressClass
metadata: {name: edge}
spec: {controller: example.com/edge}
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: ClusterRole
metadata: {name: reader}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: RoleBinding
metadata: {name: reader}
roleRef: {kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: app}]
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: ClusterRoleBinding
metadata: {name: reader}
roleRef: {kind: ClusterRole, name: reader}
subjects: [{kind: User, name: "*"}, {kind: Group, name: staff}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: ValidatingWebhookConfiguration
metadata: {name: check}
webhooks:
  - name: check.example.com
    sideEffects: None
    clientConfig: {service: {namespace: default, name: absent}}
    rules: [{apiGroups: [none.example.com], apiVersions: [v1], resources: [things], operations: [CREATE]}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingWebhookConfiguration
metadata: {name: change}
webhooks:
  - name: change.example.com
    sideEffects: NoneOnDryRun
    failurePolicy: Fail
    timeoutSeconds: 3
    admissionReviewVersions: [v1]
    clientConfig: {service: {namespace: default, name: absent}}
---
apiVersion: apiregistration.k8s.io/v1beta1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec:
  group: metrics.example.com
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  service: {namespace: default, name: absent}
---
apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      template:
        spec: {restartPolicy: Never, containers: [{name: job, image: job:1}]}
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}}
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: no-selector}
spec: {maxUnavailable: 1}
---
apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: {name: every-metric}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  metrics:
    - {type: Pods, pods: {metricName: rps, targetAverageValue: 1k, selector: {matchLabels: {a: b}}}}
    - {type: Object, object: {metricName: hits, target: {kind: Service, name: web}, targetValue: "10"}}
    - {type: Object, object: {metricName: misses, target: {kind: Service, name: web}, targetValue: "1", averageValue: "2"}}
    - {type: External, external: {metricName: queue, metricSelector: {matchLabels: {q: a}}, targetValue: "30"}}
    - {type: External, external: {metricName: lag, targetAverageValue: "3"}}
    - {type: Resource, resource: {name: memory, targetAverageValue: 100Mi}}
    - {type: Resource, resource: {name: cpu, targetAverageUtilization: 60}}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: storage.k8s.io/v1beta1
kind: StorageClass
metadata: {name: fast}
provisioner: example.com/disk
---
apiVersion: storage.k8s.io/v1beta1
kind: CSIDriver
metadata: {name: disk.example.com}
spec: {podInfoOnMount: true}
---
apiVersion: coordination.k8s.io/v1beta1
kind: Lease
metadata: {name: lock}
spec: {holderIdentity: a}
---
apiVersion: node.k8s.io/v1beta1
kind: RuntimeClass
metadata: {name: sandboxed}
handler: runsc
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: gears.moved.example.com}
spec:
  group: moved.example.com
  names: {plural: gears, kind: Gear}
  preserveUnknownFields: false
  subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
  conversion:
    strategy: Webhook
    webhookClientConfig: {service: {namespace: default, name: absent, path: /convert}}
  versions:
    - name: v2
      served: true
      storage: true
      additionalPrinterColumns: [{name: Size, type: integer, priority: 1, JSONPath: .spec.size}]
      schema:
        openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}
    - name: v1
      deprecated: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
