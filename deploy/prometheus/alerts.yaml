# Add this file to Prometheus's `rule_files`. docs/operations.md says what to do about each alert.
groups:
  - name: min-hp
    rules:
      # The first part finds a job that has lost all its replicas while another, such as staging,
      # still has some.
      - alert: MinHpDown
        expr: |
          count by (job) (last_over_time(minhp_build_info[1d])) unless count by (job) (minhp_build_info)
            or absent(last_over_time(minhp_build_info[1d]))
        for: 2m
        labels:
          severity: page
        annotations:
          summary: No replica of min-hp can be scraped.

      - alert: MinHpReplicaDown
        expr: up == 0 and on (job, instance) last_over_time(minhp_build_info[1d])
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      # The window is shorter than `for`, so that a burst which is over pages nobody.
      - alert: MinHpServerErrors
        expr: |
          sum by (job) (rate(minhp_requests_total{route=~"/min-hp.*", status=~"0|5.."}[2m]))
            / sum by (job) (rate(minhp_requests_total{route=~"/min-hp.*"}[2m])) > 0.02
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 503 or no answer."

      # A response that is cut off has been counted as a 200 already.
      - alert: MinHpTimeouts
        expr: |
          sum by (job) (rate(minhp_requests_timed_out_total[2m]))
            / sum by (job) (rate(minhp_requests_total{route=~"/min-hp.*"}[2m])) > 0.02
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests are cut off at request-timeout."

      - alert: MinHpCallerErrors
        expr: |
          sum by (job) (rate(minhp_requests_total{route=~"/min-hp.*", status=~"4.."}[5m]))
            / sum by (job) (rate(minhp_requests_total{route=~"/min-hp.*"}[5m])) > 0.25
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests are refused for what they hold."

      - alert: MinHpShedding
        expr: increase(minhp_requests_shed_total[5m]) > 0
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.instance }} turns requests away for overload."

      - alert: MinHpRequestsWaiting
        expr: minhp_requests_waiting + minhp_queue_depth > 0
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "Requests have been waiting their turn on {{ $labels.instance }} for 10 minutes."

      - alert: MinHpBatchItemsFailing
        expr: |
          sum by (job) (rate(minhp_batch_items_total{outcome="failed"}[15m]))
            / sum by (job) (rate(minhp_batch_items_total[15m])) > 0.25
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $value | humanizePercentage }} of batch items fail, in batches that get 200."

      # Other programs have this metric too. One restart is what an upgrade takes.
      - alert: MinHpRestarting
        expr: |
          changes(process_start_time_seconds[30m]) > 1
            and on (job, instance) last_over_time(minhp_build_info[30m])
        labels:
          severity: page
        annotations:
          summary: "{{ $labels.instance }} has restarted {{ $value }} times in 30 minutes."
