apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: myriad
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27450
          protocol: TCPUDP # one number for the program and for the link
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9450"
        spec:
          enableServiceLinks: false # or a Service named myriad would set MYRIAD_PORT
          containers:
            - name: myriad-server
              image: myriad-server:0.2.0 # build packaging/Dockerfile, and name your registry here
              args: [--web-port, "27450", --http, ":9450", --log-format, json, --threads, "1"]
              resources:
                requests: {cpu: 250m, memory: 256Mi}
                limits: {cpu: "1", memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                runAsUser: 10001
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: state, mountPath: /var/lib/myriad}
          volumes:
            - name: state
              emptyDir: {}
