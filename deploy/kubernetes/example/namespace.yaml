apiVersion: v1
kind: Namespace
metadata:
  name: hiptrix
  labels:
    pod-security.kubernetes.io/enforce: restricted
