apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: myriad
spec:
  fleetName: myriad
  policy:
    type: Buffer
    buffer:
      bufferSize: 2 # empty servers kept ready
      minReplicas: 2
      maxReplicas: 50
