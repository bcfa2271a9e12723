# Nothing may call a Hiptrix pod, except as allowed below.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hiptrix-default
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: hiptrix}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hiptrix-coordinator
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: coordinator}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: worker}
        - podSelector:
            matchLabels: {hiptrix-client: "true"}
        # Both selectors are in one entry, so a caller must match both.
        - namespaceSelector:
            matchLabels: {hiptrix-metrics: "true"}
          podSelector:
            matchLabels: {app.kubernetes.io/name: prometheus}
      ports: [{port: grpc}]
---
# The site faces the public, so it may call nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hiptrix-site
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: site}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: http}]
