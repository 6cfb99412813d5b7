apiVersion: v1
kind: ServiceAccount
metadata:
  name: store
  namespace: acme-system
---
apiVersion: v1
kind: Secret
metadata:
  name: store-credentials
  namespace: acme-system
stringData:
  PASSWORD: sample-only-password
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: store-settings
  namespace: acme-system
data:
  MAX_CONNECTIONS: "200"
---
apiVersion: v1
kind: Service
metadata:
  name: store
  namespace: acme-system
spec:
  clusterIP: None
  selector: {app: store}
  ports: [{name: main, port: 5432, targetPort: 5432}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
  namespace: acme-system
spec:
  serviceName: store
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
      annotations:
        sandbox.lading.dev/delay: 500ms
    spec:
      serviceAccountName: store
      priorityClassName: acme-critical
      containers:
        - name: store
          image: example.com/acme/store:1.2.0
          ports: [{containerPort: 5432}]
          envFrom: [{configMapRef: {name: store-settings}}, {secretRef: {name: store-credentials}}]
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: store
  annotations:
    sandbox.lading.dev/delay: 700ms
spec: {}
status:
  versions: [{name: operator, version: 1.2.1}]
