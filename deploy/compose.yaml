# A cluster, its S3 server and the site, on one machine. See docs/deploy.md.
name: hiptrix

x-hiptrix: &hiptrix
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-s3-keys: &s3-keys
  AWS_ACCESS_KEY_ID: hiptrix
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?set S3_SECRET in deploy/.env}

x-cluster-environment: &cluster-environment
  <<: *s3-keys
  AWS_ENDPOINT: http://s3:8333
  AWS_REGION: us-east-1
  HIPTRIX_COORDINATOR: http://coordinator:7370
  HIPTRIX_TOKEN: ${HIPTRIX_TOKEN:?set HIPTRIX_TOKEN in deploy/.env}

services:
  # It makes the bucket at the first write. Beside S3 it always opens a control port, 18333, which
  # needs no key and manages who may use S3. Only what holds the key anyway may join its network.
  s3:
    image: chrislusf/seaweedfs:4.18
    entrypoint: [weed]
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.peers=none
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1000
      # Up to 1 TB, taken as needed.
      - -volume.max=1000
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port=8333
      - -s3.port.iceberg=0
    environment: *s3-keys
    volumes: [s3:/data]
    networks: [cluster]
    restart: unless-stopped

  coordinator:
    <<: *hiptrix
    command:
      - coordinator
      - --listen=0.0.0.0:7370
      - --state=/data
      - --store=s3://hiptrix/cluster
      # The traffic never leaves this machine.
      - --insecure-no-tls
    environment: *cluster-environment
    volumes: [ledger:/data]
    stop_grace_period: 30s
    networks: [cluster]
    ports: ["127.0.0.1:7370:7370"]
    depends_on: [s3]

  worker:
    <<: *hiptrix
    # As many MB as the limit has MiB, which leaves 4.6% spare.
    command: [worker, "--threads=${WORKER_CORES:-2}", "--memory=${WORKER_MIB:-2048}MB"]
    environment: *cluster-environment
    networks: [cluster]
    stop_grace_period: 5m
    deploy:
      replicas: ${WORKERS:-2}
      resources:
        limits:
          cpus: ${WORKER_CORES:-2}
          memory: ${WORKER_MIB:-2048}M
    depends_on: [coordinator]

  site:
    <<: *hiptrix
    command: [serve, --listen=0.0.0.0:8080, --archive=/data/archive.sqlite]
    volumes: [archive:/data]
    ports: ["127.0.0.1:8080:8080"]

networks:
  cluster:

volumes:
  archive:
  ledger:
  s3:
