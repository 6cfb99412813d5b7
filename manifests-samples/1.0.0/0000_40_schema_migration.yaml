apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-schema
  namespace: acme-system
spec:
  template:
    metadata:
      annotations:
        sandbox.lading.dev/delay: 400ms
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: example.com/acme/migrate:1
          args: [--to-schema=1]
          envFrom: [{secretRef: {name: store-credentials}}]
