# kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
images:
  - name: min-hp
    newName: min-hp # where you pushed the image
    newTag: 2.1.0 # a node keeps the image that it has under a tag, so each build needs its own
