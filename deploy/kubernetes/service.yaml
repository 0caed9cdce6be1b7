apiVersion: v1
kind: Service
metadata:
  name: min-hp
  labels:
    app.kubernetes.io/name: min-hp
spec:
  selector:
    app.kubernetes.io/name: min-hp
  ports:
    - name: http
      port: 80
      targetPort: http
      appProtocol: http
