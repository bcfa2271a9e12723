apiVersion: apps/v1
kind: Deployment
metadata:
  name: hiptrix-site
spec:
  # The archive is a SQLite file on a volume that one node mounts at a time.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: site}
  template:
    metadata:
      labels: {app.kubernetes.io/component: site}
    spec:
      containers:
        - name: site
          image: hiptrix
          args: [serve, "--listen=0.0.0.0:8080", --archive=/data/archive.sqlite, --log-json]
          ports:
            - {name: http, containerPort: 8080}
          # /healthz also fails if today's puzzle is missing, which a restart would not mend.
          startupProbe:
            httpGet: &health {path: /, port: http}
            periodSeconds: 5
            failureThreshold: 60
          readinessProbe: {httpGet: *health, timeoutSeconds: 5}
          livenessProbe: {httpGet: *health, timeoutSeconds: 5, failureThreshold: 6}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            # The limit on cores also sets how many hints are searched at once.
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts:
            - {name: archive, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: archive
          persistentVolumeClaim: {claimName: hiptrix-archive}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hiptrix-archive
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: hiptrix-site
spec:
  selector: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: site}
  ports:
    - {name: http, port: 80, targetPort: http}
