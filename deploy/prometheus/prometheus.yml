# Merge this into your Prometheus's configuration. See "Monitoring" in docs/deploy.md.
rule_files:
  - alerts.yml

scrape_configs:
  # The rule for a coordinator that is down looks for this name.
  - job_name: hiptrix
    scrape_interval: 30s
    static_configs:
      - targets: ["hiptrix-coordinator.hiptrix.svc:7370"]
    scheme: https
    # Over TLS, the coordinator speaks only HTTP/2.
    enable_http2: true
    tls_config:
      ca_file: /etc/prometheus/secrets/hiptrix/ca.crt
      # The certificate has the name that workers use, which lacks the namespace.
      server_name: hiptrix-coordinator
    authorization:
      credentials_file: /etc/prometheus/secrets/hiptrix/token
