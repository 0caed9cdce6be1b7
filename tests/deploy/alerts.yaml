# For `promtool test rules`. Each alert is seen silent, firing and, where time allows, over.
rule_files: [../../deploy/prometheus/alerts.yaml]

tests:
  - name: a job is down when its last replica is, whatever other jobs do
    interval: 1m
    input_series:
      - { series: 'minhp_build_info{job="hp", instance="a"}', values: 1x5 stale }
      - { series: 'minhp_build_info{job="hp", instance="b"}', values: 1x15 stale }
      - { series: 'minhp_build_info{job="staging", instance="c"}', values: 1x30 }
      - { series: 'up{job="hp", instance="a"}', values: 1x5 0x20 }
      - { series: 'up{job="hp", instance="b"}', values: 1x15 0x10 }
      - { series: 'up{job="other", instance="d"}', values: 0x30 }
    alert_rule_test:
      - { alertname: MinHpDown, eval_time: 18m }
      - alertname: MinHpDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: hp, severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }
      - { alertname: MinHpReplicaDown, eval_time: 9m }
      - alertname: MinHpReplicaDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: { job: hp, instance: a, severity: ticket }
            exp_annotations: { summary: a cannot be scraped. }

  - name: a service whose only replica is up one minute in four is down
    interval: 1m
    input_series:
      - series: 'minhp_build_info{job="hp", instance="a"}'
        values: 1x8 stale _x2 1 stale _x2 1 stale _x2 1 stale _x2 1
      - { series: 'up{job="hp", instance="a"}', values: 1x8 0x2 1 0x2 1 0x2 1 0x2 1 }
    alert_rule_test:
      - { alertname: MinHpDown, eval_time: 12m }
      - alertname: MinHpDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: hp, severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }

  - name: staging hides no outage of production in the same job, and two lost scrapes are none
    interval: 1m
    input_series:
      - { series: 'minhp_build_info{job="pods", namespace="live", instance="a"}', values: 1x5 stale _ 1x5 stale }
      - { series: 'minhp_build_info{job="pods", namespace="staging", instance="b"}', values: 1x30 }
    alert_rule_test:
      - { alertname: MinHpDown, eval_time: 7m }
      - { alertname: MinHpDown, eval_time: 8m }
      - alertname: MinHpDown
        eval_time: 18m
        exp_alerts:
          - exp_labels: { job: pods, namespace: live, severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }

  - name: a service that was never scraped is down too
    alert_rule_test:
      - alertname: MinHpDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }

  - name: a service that never came up is down, though another is up
    interval: 1m
    input_series:
      - { series: 'minhp_build_info{job="pods", namespace="staging", instance="a"}', values: 1x9 }
      - { series: 'up{job="pods", namespace="staging", instance="a", app_kubernetes_io_name="min-hp"}', values: 1x9 }
      - { series: 'up{job="pods", namespace="live", instance="b", app_kubernetes_io_name="min-hp"}', values: 0x9 }
      - { series: 'up{job="pods", namespace="shop", instance="c", app_kubernetes_io_name="other"}', values: 0x9 }
      - { series: 'up{job="min-hp-eu", instance="d"}', values: 0x9 }
      - { series: 'up{job="admin-hpa", instance="e"}', values: 0x9 }
    alert_rule_test:
      - { alertname: MinHpDown, eval_time: 2m }
      - alertname: MinHpDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { job: pods, namespace: live, severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }
          - exp_labels: { job: min-hp-eu, severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }

  - name: a minute of 503s pages nobody, and neither do callers who keep leaving
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="busy", route="/min-hp", status="200"}'
        values: 0+6000x30
      - series: 'minhp_requests_total{job="busy", route="/min-hp", status="503"}'
        values: 0x10 3000 6000x20
      - series: 'minhp_requests_total{job="quiet", route="/min-hp", status="200"}'
        values: 0+8x30
      - series: 'minhp_requests_total{job="quiet", route="/min-hp", status="0"}'
        values: 0+50x30
    alert_rule_test:
      - { alertname: MinHpServerErrors, eval_time: 16m }
      - { alertname: MinHpServerErrors, eval_time: 17m }
      - { alertname: MinHpServerErrors, eval_time: 18m }

  - name: errors page although every sixth scrape is lost, and a busy staging does not dilute them
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="pods", namespace="live", route="/min-hp", status="200"}'
        values: &lossy 0+50x4 stale 300+50x4 stale 600+50x4 stale 900+50x4
      - series: 'minhp_requests_total{job="pods", namespace="live", route="/min-hp", status="503"}'
        values: *lossy
      - series: 'minhp_requests_total{job="pods", namespace="staging", route="/min-hp", status="200"}'
        values: 0+100000x22
    alert_rule_test:
      - alertname: MinHpServerErrors
        eval_time: 12m
        exp_alerts:
          - exp_labels: { job: pods, namespace: live, severity: page }
            exp_annotations: { summary: 50% of requests get a 503. }

  - name: 503s page, and a draining replica's /readyz does not
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="200"}'
        values: 0+90x50
      - series: 'minhp_requests_total{job="hp", route="/min-hp/batch", status="503"}'
        values: 0x15 5+5x14 75x20
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="0"}'
        values: 0x15 5+5x14 75x20
      - series: 'minhp_requests_total{job="hp", route="/readyz", status="503"}'
        values: 0+60x50
    alert_rule_test:
      - { alertname: MinHpServerErrors, eval_time: 15m }
      - alertname: MinHpServerErrors
        eval_time: 25m
        exp_alerts:
          - exp_labels: { job: hp, severity: page }
            exp_annotations: { summary: 5% of requests get a 503. }
      - { alertname: MinHpCallerErrors, eval_time: 28m }
      - { alertname: MinHpServerErrors, eval_time: 40m }

  - name: responses that are cut off page, although they were 200s
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="200"}'
        values: 0+10x30
      - { series: 'minhp_requests_timed_out_total{job="hp"}', values: 0x10 5+5x20 }
    alert_rule_test:
      - { alertname: MinHpTimeouts, eval_time: 13m }
      - alertname: MinHpTimeouts
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: hp, severity: page }
            exp_annotations: { summary: 50% of requests are cut off at request-timeout. }

  - name: stalled probes page nobody, on an idle service or a quiet one
    interval: 1m
    input_series:
      - { series: 'minhp_requests_total{job="idle", route="/min-hp", status="200"}', values: 0x30 }
      - { series: 'minhp_requests_total{job="idle", route="/healthz", status="408"}', values: _x3 2+2x26 }
      - { series: 'minhp_requests_timed_out_total{job="idle"}', values: 0x2 2+2x26 }
      - { series: 'minhp_requests_total{job="quiet", route="/min-hp", status="200"}', values: 0+5x30 }
      - { series: 'minhp_requests_total{job="quiet", route="other", status="408"}', values: 0+20x30 }
      - { series: 'minhp_requests_timed_out_total{job="quiet"}', values: 0+20x30 }
    alert_rule_test:
      - { alertname: MinHpTimeouts, eval_time: 10m }
      - { alertname: MinHpTimeouts, eval_time: 25m }

  - name: refused requests are a ticket, and sealed levels and a scanner's 404s are nothing
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="200"}'
        values: 0+10x40
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="422"}'
        values: 0+10x15 180+30x24
      - series: 'minhp_problems_total{job="hp", code="no_route"}'
        values: 0+10x40
      - series: 'minhp_requests_total{job="hp", route="other", status="404"}'
        values: 0+500x40
    alert_rule_test:
      - { alertname: MinHpCallerErrors, eval_time: 15m }
      - alertname: MinHpCallerErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: { job: hp, severity: ticket }
            exp_annotations: { summary: "50% of requests get 400, 413, 415 or 422." }
      - { alertname: MinHpServerErrors, eval_time: 30m }

  - name: one burst of shedding passes, and shedding that goes on does not
    interval: 1m
    input_series:
      - { series: 'minhp_requests_shed_total{instance="a"}', values: 0x4 50x9 55+5x10 105x10 }
      - { series: 'minhp_requests_shed_total{instance="trickle"}', values: 0+1x40 }
    alert_rule_test:
      - { alertname: MinHpShedding, eval_time: 6m }
      - { alertname: MinHpShedding, eval_time: 11m }
      - alertname: MinHpShedding
        eval_time: 22m
        exp_alerts:
          - exp_labels: { instance: a, severity: ticket }
            exp_annotations: { summary: a keeps turning requests away for overload. }
      - { alertname: MinHpShedding, eval_time: 32m }

  - name: a burst of waiting passes, and a standing line of either kind does not, even if a scrape is lost
    interval: 1m
    input_series:
      - { series: 'minhp_requests_waiting{instance="a"}', values: 50x5 0x4 3x5 0x10 }
      - { series: 'minhp_queue_depth{instance="a"}', values: 0x15 2 stale 2x9 }
    alert_rule_test:
      - { alertname: MinHpRequestsWaiting, eval_time: 12m }
      - alertname: MinHpRequestsWaiting
        eval_time: 22m
        exp_alerts:
          - exp_labels: { instance: a, severity: ticket }
            exp_annotations:
              summary: Requests have been waiting their turn on a for 10 minutes.

  - name: a burst at max-connections passes, and evictions that go on or a full house do not
    interval: 1m
    input_series:
      - { series: 'minhp_connections_evicted_total{instance="burst"}', values: 0x4 500x20 }
      - { series: 'minhp_connections_evicted_total{instance="idle"}', values: 0+20x25 }
      - { series: 'minhp_connections{instance="burst"}', values: 632x3 100x21 }
      - { series: 'minhp_connections_limit{instance="burst"}', values: 632x25 }
      - { series: 'minhp_connections{instance="busy"}', values: 632x25 }
      - { series: 'minhp_connections_limit{instance="busy"}', values: 632x25 }
    alert_rule_test:
      - { alertname: MinHpConnectionsFull, eval_time: 9m }
      - alertname: MinHpConnectionsFull
        eval_time: 16m
        exp_alerts:
          - exp_labels: { instance: idle, severity: ticket }
            exp_annotations: { summary: idle keeps running out of connections. }
          - exp_labels: { instance: busy, severity: ticket }
            exp_annotations: { summary: busy keeps running out of connections. }

  - name: a deploy with its rollback is nothing, and a crash loop a ticket, but not another program's
    interval: 1m
    input_series:
      - series: 'process_start_time_seconds{job="hp", instance="a"}'
        values: 1x4 2x4 3x4 4 5x10
      - series: 'process_start_time_seconds{job="other", instance="b"}'
        values: 1+1x20
      - { series: 'minhp_build_info{job="hp", instance="a"}', values: 1x20 }
    alert_rule_test:
      - { alertname: MinHpRestarting, eval_time: 14m }
      - alertname: MinHpRestarting
        eval_time: 17m
        exp_alerts:
          - exp_labels: { job: hp, instance: a, severity: ticket }
            exp_annotations: { summary: a has restarted 4 times in 30 minutes. }
