# The label `job` is Prometheus's name for what it scrapes. A Hiptrix job is told apart by `id`.
groups:
  - name: hiptrix
    rules:
      - alert: HiptrixCoordinatorDown
        expr: up{job="hiptrix"} == 0 or absent(up{job="hiptrix"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Prometheus cannot scrape the Hiptrix coordinator.
          description: Prometheus's list of targets has the cause. If it is down, read its log.

      - alert: HiptrixNoWorkers
        expr: hiptrix_workers == 0 and on (job, instance) hiptrix_job_paused == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Jobs are waiting, and there is no worker.
          description: Start workers, or read their logs to see why they stop.

      - alert: HiptrixJobStalled
        # A job with no lease may only be waiting its turn: behind a busy job of higher priority,
        # or behind one of the same priority when there are more than the 8 that run at once.
        # A lack of workers or of memory has its own alert.
        expr: |
          (
            hiptrix_job_idle_seconds > 15 * 60
            and hiptrix_job_paused == 0
            and hiptrix_job_lacks_memory == 0
            and on (job, instance) hiptrix_workers > 0
          )
          unless (
            hiptrix_job_leases == 0
            and (
              hiptrix_job_priority < on (job, instance) group_left ()
                max by (job, instance) (hiptrix_job_priority and hiptrix_job_leases > 0)
              or (
                hiptrix_job_priority == on (job, instance) group_left ()
                  max by (job, instance) (hiptrix_job_priority and hiptrix_job_leases > 0)
                and on (job, instance) count by (job, instance) (hiptrix_job_paused == 0) > 8
              )
            )
          )
        # A job whose turn has just come has long been idle, and needs time for its first task.
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Job {{ $labels.id }} has had no task done for half an hour.
          description: See `hiptrix job status {{ $labels.id }}` and `hiptrix job workers`.

      - alert: HiptrixJobLacksMemory
        expr: hiptrix_job_lacks_memory == 1 and hiptrix_job_paused == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: No worker has the memory for job {{ $labels.id }}.
          description: See what it needs with `hiptrix job status {{ $labels.id }}`.

      - alert: HiptrixStoreFailing
        # Three is how often a new worker tries the store before it exits.
        expr: increase(hiptrix_store_failures_total[10m]) >= 3
        labels: {severity: critical}
        annotations:
          summary: The store keeps failing a {{ $labels.by }}.
          description: The {{ $labels.by }}'s log has the cause. Check the keys and the free space.
