apiVersion: v1
kind: Namespace
metadata: {name: $RELEASE}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.$RELEASE.example.com, $STAMP}
spec:
  group: $RELEASE.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: $STORAGE
      served: true
      storage: true
      schema: &schema
        openAPIV3Schema:
          type: object
          properties: {spec: {type: object, properties: {size: {type: integer}}}}
    - {name: $NEXT, served: true, storage: false, schema: *schema}
