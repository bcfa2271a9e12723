# Copy this folder, fill in your own image and bucket, and run ./make-secrets.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hiptrix
resources:
  - namespace.yaml
  - ../base
images:
  - {name: hiptrix, newName: registry.example.org/hiptrix, newTag: 0.3.0}
configMapGenerator:
  - name: hiptrix-store
    literals:
      - STORE=s3://example-bucket/hiptrix
      - AWS_REGION=us-east-1
      # Leave this out for Amazon's own S3.
      - AWS_ENDPOINT=https://s3.example.org
secretGenerator:
  - name: hiptrix-token
    files: [secrets/token]
  - name: hiptrix-tls
    type: kubernetes.io/tls
    files: [secrets/tls.crt, secrets/tls.key, ca.crt=secrets/tls.crt]
  - name: hiptrix-s3
    envs: [secrets/s3.env]
patches:
  - path: worker-size.yaml
