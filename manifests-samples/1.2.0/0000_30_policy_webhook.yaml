apiVersion: v1
kind: ServiceAccount
metadata:
  name: policy
  namespace: acme-system
---
apiVersion: v1
kind: Service
metadata:
  name: policy
  namespace: acme-system
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: policy-tls
spec:
  selector: {app: policy}
  ports: [{name: main, port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: policy
  namespace: acme-system
spec:
  selector:
    matchLabels: {app: policy}
  template:
    metadata:
      labels: {app: policy}
      annotations:
        sandbox.lading.dev/delay: 400ms
    spec:
      serviceAccountName: policy
      priorityClassName: acme-critical
      volumes: [{name: tls, secret: {secretName: policy-tls}}]
      containers:
        - name: policy
          image: example.com/acme/policy:1.2.0
          ports: [{containerPort: 9443}]
          volumeMounts: [{name: tls, mountPath: /etc/tls}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: acme-policy
  annotations:
    service.beta.openshift.io/inject-cabundle: "true"
webhooks:
  - name: gateways.acme.example.com
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service: {namespace: acme-system, name: policy, path: /validate}
    rules:
      - {apiGroups: [acme.example.com], apiVersions: [v1], resources: [gateways], operations: [CREATE, UPDATE]}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: policy
  annotations:
    sandbox.lading.dev/delay: 600ms
spec: {}
status:
  versions: [{name: operator, version: 1.2.0}]
