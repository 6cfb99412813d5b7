apiVersion: v1
kind: ConfigMap
metadata:
  name: log-agent
  namespace: acme-system
data:
  agent.conf: |
    level = info
---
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
      volumes: [{name: settings, configMap: {name: log-agent}}]
      containers:
        - name: log-agent
          image: example.com/acme/log-agent:1.3.0
          volumeMounts: [{name: settings, mountPath: /etc/agent}]
