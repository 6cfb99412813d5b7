apiVersion: apps/v1
kind: Deployment
metadata:
  name: lading
  namespace: lading-system
  labels:
    app.kubernetes.io/name: lading
spec:
  # One replica holds the Lease and writes; the other stands by.
  replicas: 2
  strategy:
    rollingUpdate:
      # A successor that cannot start leaves the old replicas running.
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: lading
  template:
    metadata:
      labels:
        app.kubernetes.io/name: lading
    spec:
      serviceAccountName: lading
      enableServiceLinks: false
      nodeSelector:
        kubernetes.io/os: linux
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: lading
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: lading
          # Built from image/Containerfile. Name the place that you pushed it to.
          image: localhost/lading:0.1.0
          args: [run, --metrics-address, "0.0.0.0:9099", --key, /etc/lading/keys]
          env:
            - name: LADING_CACHE_DIR
              value: /var/cache/lading
            - name: DOCKER_CONFIG
              value: /etc/lading/pull-secret
          ports:
            - name: metrics
              containerPort: 9099
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            timeoutSeconds: 5
            periodSeconds: 5
          resources:
            requests: {cpu: 20m, memory: 200Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: cache, mountPath: /var/cache/lading}
            - {name: tmp, mountPath: /tmp}
            - {name: keys, mountPath: /etc/lading/keys, readOnly: true}
            - {name: pull-secret, mountPath: /etc/lading/pull-secret, readOnly: true}
      volumes:
        - name: cache
          emptyDir: {}
        - name: tmp
          emptyDir: {}
        - name: keys
          secret:
            secretName: lading-keys
            optional: true
        - name: pull-secret
          secret:
            secretName: lading-pull-secret
            optional: true
            items:
              - {key: .dockerconfigjson, path: config.json}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lading
  namespace: lading-system
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: lading
