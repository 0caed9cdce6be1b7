# Add this file to Prometheus's `rule_files`. docs/monitoring.md says what to do about each alert.
#
# A service is a job in a namespace, since on Kubernetes all pods often share one job.
# A window of 4 minutes still holds two samples if, at one scrape a minute, two in a row are lost.
# `for` is longer than the window, so that a single burst wakes nobody.
# A share needs more than 5 failures in the window, or a stray one would page a quiet service.
groups:
  - name: min-hp
    rules:
      # The four parts: a service has lost all its replicas; none of them is up even half of the
      # time, as in a crash loop; its targets are named for min-hp, and none is up, as when it never
      # came up; or no service has been seen at all.
      - alert: MinHpDown
        expr: |
          count by (job, namespace) (last_over_time(minhp_build_info[1d]))
              unless count by (job, namespace) (minhp_build_info)
            or max by (job, namespace) (
              avg_over_time(up[8m]) and on (job, namespace, instance) last_over_time(minhp_build_info[1d])
            ) < 0.5
            or max by (job, namespace) (up{job=~"(.*[-_/])?min-?hp([-_/].*)?"} or up{app_kubernetes_io_name="min-hp"}) == 0
            or absent(last_over_time(minhp_build_info[1d]))
        for: 3m
        labels:
          severity: page
        annotations:
          summary: No replica of min-hp can be scraped.

      - alert: MinHpReplicaDown
        expr: up == 0 and on (job, namespace, instance) last_over_time(minhp_build_info[1d])
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      # Status 0 does not count: those callers left before their answer.
      - alert: MinHpServerErrors
        expr: |
          (sum by (job, namespace) (increase(minhp_requests_total{route=~"/min-hp.*", status=~"5.."}[4m])) > 5)
            / sum by (job, namespace) (increase(minhp_requests_total{route=~"/min-hp.*"}[4m])) > 0.02
        for: 6m
        labels:
          severity: page
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 503."

      # The counter of time-outs has no route, so the 408s of probes and scanners are taken off it.
      # The part after `or` makes their sum 0 while there have been none.
      - alert: MinHpTimeouts
        expr: |
          (
            sum by (job, namespace) (increase(minhp_requests_timed_out_total[4m]))
              - sum by (job, namespace) (
                increase(minhp_requests_total{route!~"/min-hp.*", status="408"}[4m])
                  or 0 * increase(minhp_requests_timed_out_total[4m])
              )
              > 5
          )
            / (sum by (job, namespace) (increase(minhp_requests_total{route=~"/min-hp.*"}[4m])) > 0) > 0.02
        for: 6m
        labels:
          severity: page
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests are cut off at request-timeout."

      # A level with no route is a 422, but it is a right answer.
      - alert: MinHpCallerErrors
        expr: |
          (
            sum by (job, namespace) (increase(minhp_requests_total{route=~"/min-hp.*", status=~"400|413|415|422"}[4m]))
              - sum by (job, namespace) (increase(minhp_problems_total{code="no_route"}[4m]))
              > 5
          )
            / sum by (job, namespace) (increase(minhp_requests_total{route=~"/min-hp.*"}[4m])) > 0.25
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get 400, 413, 415 or 422."

      - alert: MinHpShedding
        expr: increase(minhp_requests_shed_total[4m]) > 5
        for: 6m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.instance }} keeps turning requests away for overload."

      - alert: MinHpRequestsWaiting
        expr: last_over_time(minhp_requests_waiting[4m]) + last_over_time(minhp_queue_depth[4m]) > 0
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "Requests have been waiting their turn on {{ $labels.instance }} for 10 minutes."

      # A replica whose connections are all busy has no idle one to close, hence the second part.
      - alert: MinHpConnectionsFull
        expr: |
          increase(minhp_connections_evicted_total[4m]) > 0
            or last_over_time(minhp_connections[4m]) - last_over_time(minhp_connections_limit[4m]) >= 0
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.instance }} keeps running out of connections."

      # Other programs have this metric too. A deploy, its rollback and a second try are three restarts.
      - alert: MinHpRestarting
        expr: |
          changes(process_start_time_seconds[30m]) > 3
            and on (job, namespace, instance) last_over_time(minhp_build_info[30m])
        labels:
          severity: ticket
        annotations:
          summary: "{{ $labels.instance }} has restarted {{ $value }} times in 30 minutes."
