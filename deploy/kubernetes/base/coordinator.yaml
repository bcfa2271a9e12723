apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: hiptrix-coordinator
spec:
  # The ledger has one owner. Workers and clients wait while it restarts.
  replicas: 1
  # The default never replaces a pod that is not Ready, so a wrong setting could not be mended by
  # applying again. The new pod still waits for the old one to go, because it has the same name.
  podManagementPolicy: Parallel
  serviceName: hiptrix-coordinator
  selector:
    matchLabels: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: coordinator}
  template:
    metadata:
      labels: {app.kubernetes.io/component: coordinator}
    spec:
      containers:
        - name: coordinator
          image: hiptrix
          args:
            - coordinator
            - --listen=0.0.0.0:7370
            - --state=/data/state
            - --store=$(STORE)
            - --tls-cert=/etc/hiptrix/tls.crt
            - --tls-key=/etc/hiptrix/tls.key
            - --log-json
            - -v
          envFrom:
            - configMapRef: {name: hiptrix-store}
            - secretRef: {name: hiptrix-s3}
          env:
            - name: HIPTRIX_TOKEN
              valueFrom:
                secretKeyRef: {name: hiptrix-token, key: token}
            # These two let `kubectl exec` run a client here.
            - {name: HIPTRIX_COORDINATOR, value: "https://localhost:7370"}
            - {name: HIPTRIX_TLS_CA, value: /etc/hiptrix/ca.crt}
          ports:
            - {name: grpc, containerPort: 7370}
          # Kubernetes' own gRPC probe does not speak TLS. This call carries no secret and stays in
          # the pod, so it need not check the certificate.
          startupProbe:
            exec: &health
              command: [grpcurl, -insecure, -max-time=4, "127.0.0.1:7370", grpc.health.v1.Health/Check]
            timeoutSeconds: 5
            periodSeconds: 5
            # Half an hour, because the whole ledger is checked first, and perhaps migrated.
            failureThreshold: 360
          readinessProbe: {exec: *health, timeoutSeconds: 5}
          livenessProbe: {exec: *health, timeoutSeconds: 5, failureThreshold: 6}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: ledger, mountPath: /data}
            - {name: tls, mountPath: /etc/hiptrix, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tls
          secret: {secretName: hiptrix-tls, defaultMode: 288} # 0440
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: ledger
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: hiptrix-coordinator
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: hiptrix, app.kubernetes.io/component: coordinator}
  ports:
    - {name: grpc, port: 7370, targetPort: grpc}
