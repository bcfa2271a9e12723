apiVersion: apps/v1
kind: Deployment
metadata:
  name: hiptrix-worker
spec:
  # No `replicas`: applying it again would overrule the autoscaler.
  selector:
    matchLabels: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker}
    spec:
      # SIGTERM lets the tasks in hand finish. One that needs longer is run again elsewhere.
      terminationGracePeriodSeconds: 300
      containers:
        - name: worker
          image: hiptrix
          args:
            - worker
            - --threads=$(CORES)
            # The Downward API cannot subtract. As many MB as the limit has MiB leaves 4.6% spare.
            - --memory=$(LIMIT_MIB)MB
            - --log-json
          envFrom:
            - configMapRef: {name: hiptrix-store}
            - secretRef: {name: hiptrix-s3}
          env:
            - name: CORES
              valueFrom:
                resourceFieldRef: {resource: requests.cpu, divisor: "1"}
            - name: LIMIT_MIB
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: 1Mi}
            - name: HIPTRIX_TOKEN
              valueFrom:
                secretKeyRef: {name: hiptrix-token, key: token}
            - {name: HIPTRIX_COORDINATOR, value: "https://hiptrix-coordinator:7370"}
            - {name: HIPTRIX_TLS_CA, value: /etc/hiptrix/ca.crt}
          resources:
            # With no request of its own, memory is reserved up to the limit.
            requests: {cpu: "2"}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: authority, mountPath: /etc/hiptrix, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: authority
          secret:
            secretName: hiptrix-tls
            # Not the key.
            items: [{key: ca.crt, path: ca.crt}]
        - {name: tmp, emptyDir: {}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: hiptrix-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: hiptrix-worker}
  minReplicas: 1
  maxReplicas: 10
  metrics:
    # An idle worker uses next to nothing, and a busy one also waits for the store.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
