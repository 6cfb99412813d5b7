apiVersion: v1
kind: ServiceAccount
metadata:
  name: router
  namespace: acme-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: acme-router
rules:
  - {apiGroups: [acme.example.com], resources: [gateways], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: acme-router
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: acme-router}
subjects: [{kind: ServiceAccount, namespace: acme-system, name: router}]
---
apiVersion: v1
kind: Service
metadata:
  name: router
  namespace: acme-system
spec:
  selector: {app: router}
  ports: [{name: main, port: 443, targetPort: 8443}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: router
  namespace: acme-system
spec:
  replicas: 2
  selector:
    matchLabels: {app: router}
  template:
    metadata:
      labels: {app: router}
      annotations:
        sandbox.lading.dev/delay: 350ms
    spec:
      serviceAccountName: router
      containers:
        - name: router
          image: example.com/acme/router:1.0.0
          ports: [{containerPort: 8443}]
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: router
  annotations:
    sandbox.lading.dev/delay: 900ms
spec: {}
status:
  versions: [{name: operator, version: 1.0.0}]
