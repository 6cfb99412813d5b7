apiVersion: v1
kind: ConfigMap
metadata: {name: l40-settings, namespace: $RELEASE, $STAMP}
data: {version: $VERSION}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: l40-pruned-$NUMBER, namespace: $RELEASE, $STAMP}
---
apiVersion: v1
kind: Secret
metadata: {name: l40-left-$NUMBER, namespace: $RELEASE, $STAMP}
stringData: {token: $MARKER-left}
---
apiVersion: $RELEASE.example.com/$STORAGE
kind: Widget
metadata: {name: l40-default, namespace: $RELEASE, $STAMP}
spec: {size: $NUMBER}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: l40-web, namespace: $RELEASE, $STAMP}
spec:
  revisionHistoryLimit: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}, annotations: {sandbox.lading.dev/delay: 400ms}}
    spec: {containers: [{name: main, image: 'example.com/web:$NUMBER'}]}
