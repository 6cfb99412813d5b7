apiVersion: v1
kind: ServiceAccount
metadata:
  name: lading
  namespace: lading-system
---
# A release may hold any kind, roles and bindings included, and Kubernetes lets nobody grant what they lack.
# docs/deploy.md says how to narrow this for releases that you know.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lading
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: cluster-admin
subjects:
  - kind: ServiceAccount
    name: lading
    namespace: lading-system
