apiVersion: batch/v1
kind: Job
metadata: {name: l30-migrate, namespace: $RELEASE, $STAMP}
spec:
  ttlSecondsAfterFinished: 0
  template:
    metadata: {annotations: {sandbox.lading.dev/delay: 200ms}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'example.com/migrate:$NUMBER'}]
