apiVersion: apps/v1
kind: Deployment
metadata:
  name: min-hp
  labels:
    app.kubernetes.io/name: min-hp
spec:
  # No `replicas`: the autoscaler owns that number, and each apply would reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: min-hp
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: min-hp
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9080"
    spec:
      terminationGracePeriodSeconds: 35 # drain-delay + drain-timeout, and some to spare
      automountServiceAccountToken: false
      enableServiceLinks: false # a Service named minhp would set MINHP_PORT=tcp://...
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: min-hp
      containers:
        - name: min-hp
          image: min-hp
          imagePullPolicy: IfNotPresent
          ports:
            - name: http
              containerPort: 8080
            - name: admin
              containerPort: 9080
          env:
            - name: MINHP_ADMIN_PORT # for the probes and /metrics
              value: "9080"
            - name: MINHP_MAX_CONNECTION_AGE # so that keep-alive callers reach new pods too
              value: "60"
            - name: MINHP_THREADS # with no CPU limit, `auto` would count the whole node
              value: "1"
            - name: MINHP_DRAIN_DELAY # for the pod's removal to reach every node and ingress
              value: "10"
            - name: MINHP_DRAIN_TIMEOUT
              value: "20"
          resources:
            requests:
              cpu: "1" # a core for each of MINHP_THREADS, so that 70% means nearly busy
              memory: 512Mi
            limits:
              memory: 512Mi # min-hp sizes itself to this
          readinessProbe:
            httpGet:
              path: /readyz
              port: admin
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: admin
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
