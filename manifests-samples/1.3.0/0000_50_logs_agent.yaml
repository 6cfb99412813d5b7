apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-agent
  namespace: acme-system
spec:
  selector:
    matchLabels: {app: log-agent}
  template:
    metadata:
      labels: {app: log-agent}
      annotations:
        sandbox.lading.dev/delay: 500ms
    spec:
      containers:
        - name: log-agent
          image: example.com/acme/log-agent:1.3.0
