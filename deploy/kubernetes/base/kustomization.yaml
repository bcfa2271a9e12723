# An overlay must add the Secrets hiptrix-token, hiptrix-tls and hiptrix-s3, and the ConfigMap
# hiptrix-store, as ../example does.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - coordinator.yaml
  - workers.yaml
  - site.yaml
  - network-policies.yaml
labels:
  - pairs:
      app.kubernetes.io/name: hiptrix
    includeTemplates: true
patches:
  - path: hardening.yaml
    target:
      kind: Deployment|StatefulSet
