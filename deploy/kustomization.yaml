# Only a list of files, so that Lading reads this folder as kubectl does.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  # Leave both out on a cluster that has OpenShift's CRDs of the same names.
  - crds/clusteroperators.json
  - crds/clusterversions.json
  - namespace.yaml
  - rbac.yaml
  - network.yaml
  - deployment.yaml
