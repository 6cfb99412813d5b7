apiVersion: v1
kind: Service
metadata:
  name: console
  namespace: acme-system
spec:
  selector: {app: console}
  ports: [{name: main, port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: console
  namespace: acme-system
spec:
  selector:
    matchLabels: {app: console}
  template:
    metadata:
      labels: {app: console}
      annotations:
        sandbox.lading.dev/delay: 400ms
    spec:
      containers:
        - name: console
          image: example.com/acme/console:1.2.0
          ports: [{containerPort: 8080}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: console
  namespace: acme-system
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: console}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: console
  annotations:
    sandbox.lading.dev/delay: 600ms
spec: {}
status:
  versions: [{name: operator, version: 1.2.1}]
