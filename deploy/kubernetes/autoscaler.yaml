apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: min-hp
  labels:
    app.kubernetes.io/name: min-hp
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: min-hp
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
