# --threads and --memory follow these.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hiptrix-worker
spec:
  template:
    spec:
      containers:
        - name: worker
          resources:
            requests: {cpu: "4"}
            limits: {memory: 4Gi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hiptrix-worker
spec:
  maxReplicas: 25
