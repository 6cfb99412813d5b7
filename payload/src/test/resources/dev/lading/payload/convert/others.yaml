# Old versions that no supported server can convert by itself.
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: extensions}
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web:1}]}}
---
apiVersion: apps/v1beta1
kind: Deployment
metadata: {name: beta1}
spec:
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web:1}]}}
---
apiVersion: apps/v1beta2
kind: Deployment
metadata: {name: beta2}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web:1}]}}
---
apiVersion: extensions/v1beta1
kind: DaemonSet
metadata: {name: agent}
spec:
  templateGeneration: 1
  template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: agent:1}]}}
---
apiVersion: extensions/v1beta1
kind: ReplicaSet
metadata: {name: pool}
spec:
  template: {metadata: {labels: {app: pool}}, spec: {containers: [{name: pool, image: pool:1}]}}
---
apiVersion: apps/v1beta1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db:1}]}}
---
apiVersion: extensions/v1beta1
kind: NetworkPolicy
metadata: {name: deny}
spec: {podSelector: {}}
---
apiVersion: batch/v2alpha1
kind: CronJob
metadata: {name: alpha}
spec:
  schedule: 0 3 * * *
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: job:1}]}}}}
---
apiVersion: rbac.authorization.k8s.io/v1alpha1
kind: ClusterRoleBinding
metadata: {name: alpha}
roleRef: {kind: ClusterRole, name: view}
subjects: [{apiVersion: rbac.authorization.k8s.io/v1alpha1, kind: User, name: "*"}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: ValidatingWebhookConfiguration
metadata: {name: unknown-effects}
webhooks: [{name: check.example.com, clientConfig: {service: {namespace: default, name: absent}}}]
---
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: {name: beta2}
spec: {scaleTargetRef: {apiVersion: extensions/v1beta1, kind: Deployment, name: web}, maxReplicas: 2}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: stable}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 2
  behavior: {scaleDown: {stabilizationWindowSeconds: 60}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta1
kind: PriorityLevelConfiguration
metadata: {name: beta1}
spec: {type: Limited, limited: {assuredConcurrencyShares: 7, limitResponse: {type: Reject}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: stable}
spec: {type: Limited, limited: {nominalConcurrencyShares: 7, lendablePercent: 0, limitResponse: {type: Reject}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: {name: beta3}
spec: {priorityLevelConfiguration: {name: stable}}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: fast}
storageClassName: fast
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: bolts.tools.k8s.io}
spec:
  group: tools.k8s.io
  version: v1
  names: {plural: bolts, kind: Bolt}
  additionalPrinterColumns: [{name: Size, type: string, JSONPath: .spec.size}]
  validation:
    openAPIV3Schema:
      properties:
        spec:
          properties:
            size: {anyOf: [{type: string}, {type: integer}]}
            tags: {type: array}
            owner: {oneOf: [{type: string}, {type: object, properties: {name: {type: string}}}]}
