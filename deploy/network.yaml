apiVersion: v1
kind: Service
metadata:
  name: lading
  namespace: lading-system
  labels:
    app.kubernetes.io/name: lading
spec:
  selector:
    app.kubernetes.io/name: lading
  ports:
    - name: metrics
      port: 9099
      targetPort: metrics
---
# Egress stays open, since the addresses of the API server, the registry and the channel differ by cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lading
  namespace: lading-system
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: lading
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: metrics
      from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: [monitoring, openshift-monitoring]
        - namespaceSelector:
            matchLabels:
              lading.dev/scrapes-metrics: "true"
