# Reaches its node in every way.
apiVersion: v1
kind: Pod
metadata:
  name: on-the-node
spec:
  hostPID: true
  volumes:
    - name: node
      hostPath: { path: / }
  containers:
    - name: app
      image: example/app:1
      ports:
        - { containerPort: 80, hostPort: 80 }
      livenessProbe:
        httpGet: { host: other.example, port: 80 }
      securityContext:
        privileged: true
        runAsUser: 0
        windowsOptions: { hostProcess: true }
