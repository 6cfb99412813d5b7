apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: lading
  namespace: lading-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: lading
  endpoints:
    - port: metrics
      interval: 15s
      relabelings:
        # Alerts and dashboards written for the cluster-version-operator select this job.
        - action: replace
          targetLabel: job
          replacement: cluster-version-operator
