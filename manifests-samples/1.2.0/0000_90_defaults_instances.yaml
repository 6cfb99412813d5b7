apiVersion: acme.example.com/v1
kind: Gateway
metadata:
  name: console
  namespace: acme-system
spec:
  host: console.example.com
  timeoutSeconds: 30
---
apiVersion: acme.example.com/v1
kind: BackupPlan
metadata:
  name: nightly
  namespace: acme-system
spec:
  schedule: "0 3 * * *"
  keep: 14
