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
      maxSurge: 25%
  template:
    metadata:
      labels:
        app.kubernetes.io/name: min-hp
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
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
          env:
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
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          # Patient, because a probe waits like any caller while all connections are in use.
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 8
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
