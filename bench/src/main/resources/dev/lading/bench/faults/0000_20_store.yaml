apiVersion: v1
kind: Secret
metadata: {name: l20-credentials, namespace: $RELEASE, $STAMP}
stringData: {password: $MARKER-$NUMBER}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: l20-settings, namespace: $RELEASE, $STAMP}
data: {version: $VERSION}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: l20-pruned-$NUMBER, namespace: $RELEASE, $STAMP}
rules: [{apiGroups: [''], resources: [configmaps], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: l20-access, namespace: $RELEASE, $STAMP}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: l20-pruned-$NUMBER}
subjects: [{kind: ServiceAccount, name: default, namespace: $RELEASE}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: l20-store, namespace: $RELEASE, $STAMP}
spec:
  revisionHistoryLimit: 0
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}, annotations: {sandbox.lading.dev/delay: 400ms}}
    spec: {containers: [{name: main, image: 'example.com/store:$NUMBER'}]}
