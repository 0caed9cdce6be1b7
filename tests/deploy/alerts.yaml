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
      - { series: 'up{job="other", instance="d"}', values: 0x30 }
    alert_rule_test:
      - { alertname: MinHpDown, eval_time: 15m }
      - alertname: MinHpDown
        eval_time: 19m
        exp_alerts:
          - exp_labels: { job: hp, severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }
      - { alertname: MinHpReplicaDown, eval_time: 9m }
      - alertname: MinHpReplicaDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: { job: hp, instance: a, severity: ticket }
            exp_annotations: { summary: a cannot be scraped. }

  - name: a service that was never scraped is down too
    alert_rule_test:
      - alertname: MinHpDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: No replica of min-hp can be scraped. }

  - name: a minute of 503s pages nobody, and neither do two callers who leave a quiet service
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="busy", route="/min-hp", status="200"}'
        values: 0+6000x30
      - series: 'minhp_requests_total{job="busy", route="/min-hp", status="503"}'
        values: 0x10 3000 6000x20
      - series: 'minhp_requests_total{job="quiet", route="/min-hp", status="200"}'
        values: 0+8x30
      - series: 'minhp_requests_total{job="quiet", route="/min-hp", status="0"}'
        values: 0x10 1 1 2x20
    alert_rule_test:
      - { alertname: MinHpServerErrors, eval_time: 16m }
      - { alertname: MinHpServerErrors, eval_time: 17m }

  - name: 503s and unanswered requests page, and a draining replica's /readyz does not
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
            exp_annotations: { summary: 10% of requests get a 503 or no answer. }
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

  - name: refused requests are a ticket, and a scanner's 404s are nothing
    interval: 1m
    input_series:
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="200"}'
        values: 0+10x40
      - series: 'minhp_requests_total{job="hp", route="/min-hp", status="422"}'
        values: 0x15 10+10x24
      - series: 'minhp_requests_total{job="hp", route="other", status="404"}'
        values: 0+500x40
    alert_rule_test:
      - { alertname: MinHpCallerErrors, eval_time: 15m }
      - alertname: MinHpCallerErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: { job: hp, severity: ticket }
            exp_annotations: { summary: 50% of requests are refused for what they hold. }
      - { alertname: MinHpServerErrors, eval_time: 30m }

  - name: the first request that is shed is noticed
    interval: 1m
    input_series:
      - { series: 'minhp_requests_shed_total{instance="a"}', values: 0x10 1x20 }
    alert_rule_test:
      - { alertname: MinHpShedding, eval_time: 10m }
      - alertname: MinHpShedding
        eval_time: 11m
        exp_alerts:
          - exp_labels: { instance: a, severity: ticket }
            exp_annotations: { summary: a turns requests away for overload. }
      - { alertname: MinHpShedding, eval_time: 20m }

  - name: a burst of waiting passes, and a standing line of either kind does not
    interval: 1m
    input_series:
      - { series: 'minhp_requests_waiting{instance="a"}', values: 50x5 0x4 3x5 0x10 }
      - { series: 'minhp_queue_depth{instance="a"}', values: 0x15 2x11 }
    alert_rule_test:
      - { alertname: MinHpRequestsWaiting, eval_time: 12m }
      - alertname: MinHpRequestsWaiting
        eval_time: 22m
        exp_alerts:
          - exp_labels: { instance: a, severity: ticket }
            exp_annotations:
              summary: Requests have been waiting their turn on a for 10 minutes.

  - name: one batch whose 500 items all fail is noticed
    interval: 1m
    input_series:
      - { series: 'minhp_batch_items_total{job="hp", outcome="solved"}', values: 0x50 }
      - { series: 'minhp_batch_items_total{job="hp", outcome="failed"}', values: 0x20 500x30 }
    alert_rule_test:
      - { alertname: MinHpBatchItemsFailing, eval_time: 20m }
      - alertname: MinHpBatchItemsFailing
        eval_time: 27m
        exp_alerts:
          - exp_labels: { job: hp, severity: ticket }
            exp_annotations: { summary: "100% of batch items fail, in batches that get 200." }
      - { alertname: MinHpBatchItemsFailing, eval_time: 40m }

  - name: a second restart pages, but not one of another program
    interval: 1m
    input_series:
      - series: 'process_start_time_seconds{job="hp", instance="a"}'
        values: 1x4 2x4 3x10
      - series: 'process_start_time_seconds{job="other", instance="b"}'
        values: 1+1x20
      - { series: 'minhp_build_info{job="hp", instance="a"}', values: 1x20 }
    alert_rule_test:
      - { alertname: MinHpRestarting, eval_time: 8m }
      - alertname: MinHpRestarting
        eval_time: 12m
        exp_alerts:
          - exp_labels: { job: hp, instance: a, severity: page }
            exp_annotations: { summary: a has restarted 2 times in 30 minutes. }
