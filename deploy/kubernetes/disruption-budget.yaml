apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: min-hp
  labels:
    app.kubernetes.io/name: min-hp
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: min-hp
