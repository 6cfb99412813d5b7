# For `promtool test rules`. rules.json is the spec of deploy/monitoring/alerts.yaml. Samples are a minute apart.
rule_files: [rules.json]
tests:
  - name: a takeover is no outage, and two standbys are
    interval: 1m
    input_series:
      - {series: 'lading_leader{job="cluster-version-operator", pod="a"}', values: 1x9 0x30}
      - {series: 'lading_leader{job="cluster-version-operator", pod="b"}', values: 0x10 1x9 0x20}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 20m, exp_samples: []}
      - expr: count by (alertname, severity) (ALERTS{alertstate="firing"})
        eval_time: 27m
        exp_samples: [{labels: '{alertname="LadingHasNoLeader", severity="critical"}', value: 1}]

  - name: a healthy release raises nothing, and neither does a wait during a short pause
    interval: 1m
    input_series:
      - &leader {series: 'lading_leader{job="cluster-version-operator"}', values: 1x300}
      - {series: 'cluster_operator_conditions{name="version", condition="Failing"}', values: 0x60}
      - {series: 'cluster_operator_conditions{name="version", condition="ReleaseAccepted"}', values: 1x60}
      - {series: lading_status_write_failures_total, values: 0x20 1x40}
      - {series: lading_blocked_seconds, values: 0+60x60}
      - {series: lading_paused, values: 1x60}
    promql_expr_test:
      - {expr: 'max_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 60m, exp_samples: []}

  - name: trouble fires once, and a change of leader does not restart its clock
    interval: 1m
    input_series:
      - *leader
      - {series: 'cluster_operator_conditions{name="version", condition="Failing", pod="a"}', values: 1x5 stale}
      - {series: 'cluster_operator_conditions{name="version", condition="Failing", pod="b"}', values: _x6 1x10}
      - {series: 'cluster_operator_conditions{name="version", condition="ReleaseAccepted", reason="Unsigned"}', values: 0x15}
      - {series: lading_status_write_failures_total, values: 0+1x15}
      - {series: lading_blocked_seconds, values: 1800+60x15}
      - {series: lading_paused, values: 0x15}
      - {series: 'lading_fight{object="Deployment apps/web", field="spec.replicas", manager="scaler"}', values: 1x15}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="LadingReleaseFailing"}', value: 1}
          - {labels: '{alertname="LadingReleaseRefused"}', value: 1}
          - {labels: '{alertname="LadingStatusNotWritten"}', value: 1}
          - {labels: '{alertname="LadingRolloutBlocked"}', value: 1}
          - {labels: '{alertname="LadingFieldFight"}', value: 1}
    alert_rule_test:
      - alertname: LadingFieldFight
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, object: Deployment apps/web, field: spec.replicas, manager: scaler}
            exp_annotations:
              summary: scaler keeps rewriting spec.replicas of Deployment apps/web.
              description: Stop it, or give it the field with the annotation lading.dev/ignore-fields.

  - name: a forgotten pause
    interval: 1m
    input_series:
      - *leader
      - {series: lading_paused, values: 1x300}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 241m
        exp_samples: [{labels: '{alertname="LadingPaused"}', value: 1}]
