apiVersion: v1
kind: Namespace
metadata:
  name: acme-system
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: acme-critical
value: 100000
description: The parts of the platform that the others rely on.
