apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: reports
  namespace: acme-system
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: reports
  namespace: acme-system
spec:
  selector: {app: reports}
  ports: [{name: main, port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  namespace: acme-system
spec:
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
      annotations:
        sandbox.lading.dev/delay: 400ms
    spec:
      volumes: [{name: reports, persistentVolumeClaim: {claimName: reports}}]
      containers:
        - name: reports
          image: example.com/acme/reports:1.0.0
          ports: [{containerPort: 8080}]
          volumeMounts: [{name: reports, mountPath: /var/reports}]
