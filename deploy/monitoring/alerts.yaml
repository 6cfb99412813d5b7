apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: lading
  namespace: lading-system
spec:
  groups:
    # Each rule leaves the Pod out of its labels, so that a change of leader does not restart its clock.
    - name: lading
      rules:
        - alert: LadingHasNoLeader
          expr: absent(lading_leader{job="cluster-version-operator"} == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: "No replica holds the Lease, so nothing upgrades or repairs the release."
            description: "Run `kubectl -n lading-system get pods` and read their logs."
        - alert: LadingRolloutBlocked
          expr: max by (namespace) (lading_blocked_seconds) > 1800 unless on (namespace) lading_paused == 1
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "The rollout has waited for one object for over 30 minutes."
            description: "`lading status` names the object and the cause."
        - alert: LadingReleaseFailing
          expr: max by (namespace) (cluster_operator_conditions{name="version", condition="Failing"}) == 1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "The release cannot be applied, or part of it is unhealthy."
            description: "`lading status` names the object and the cause."
        - alert: LadingReleaseRefused
          expr: max by (namespace, reason) (cluster_operator_conditions{name="version", condition="ReleaseAccepted"}) == 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "The requested release was refused ({{ $labels.reason }})."
            description: "The current one is still kept in repair. `lading status` gives the cause."
        - alert: LadingFieldFight
          expr: max by (namespace, object, field, manager) (lading_fight) == 1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.manager }} keeps rewriting {{ $labels.field }} of {{ $labels.object }}."
            description: "Stop it, or give it the field with the annotation lading.dev/ignore-fields."
        - alert: LadingStatusNotWritten
          expr: sum by (namespace) (increase(lading_status_write_failures_total[5m])) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "The ClusterVersion or the inventory cannot be written."
            description: "The status may be out of date. The leader's log gives the cause."
        - alert: LadingPaused
          expr: max by (namespace) (lading_paused) == 1
          for: 4h
          labels: {severity: info}
          annotations:
            summary: "The release has been paused for four hours."
            description: "Drift is not repaired until `lading resume`."
