# Kubernetes 1.22 removed this API version. Lading converts the definition where it has to.
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: backupplans.acme.example.com
spec:
  group: acme.example.com
  version: v1
  scope: Namespaced
  names: {kind: BackupPlan, plural: backupplans}
  validation:
    openAPIV3Schema:
      type: object
      properties:
        spec:
          type: object
          properties:
            schedule: {type: string}
            keep: {type: integer, minimum: 1}
