# A cluster and the site, on one machine. See docs/deploy.md.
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

x-cluster-environment: &cluster-environment
  HIPTRIX_COORDINATOR: http://coordinator:7370
  HIPTRIX_TOKEN: ${HIPTRIX_TOKEN:?set HIPTRIX_TOKEN in deploy/.env}

services:
  coordinator:
    <<: *hiptrix
    command:
      - coordinator
      - --listen=0.0.0.0:7370
      - --state=/data
      - --store=/store
      # The traffic never leaves this machine.
      - --insecure-no-tls
    environment: *cluster-environment
    volumes: [ledger:/data, store:/store]
    stop_grace_period: 30s
    networks: [cluster]
    ports: ["127.0.0.1:7370:7370"]

  worker:
    <<: *hiptrix
    # As many MB as the limit has MiB, which leaves 4.6% spare.
    command: [worker, "--threads=${WORKER_CORES:-2}", "--memory=${WORKER_MIB:-2048}MB"]
    environment: *cluster-environment
    volumes: [store:/store]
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
  store:
