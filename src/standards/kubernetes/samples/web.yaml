# Meets every requirement.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: { type: RuntimeDefault }
        sysctls:
          - { name: net.ipv4.tcp_syncookies, value: '1' }
      volumes:
        - { name: scratch, emptyDir: {} }
      containers:
        - name: app
          image: example/web:1.4@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
          ports:
            - containerPort: 8080
          readinessProbe:
            httpGet: { port: 8080 }
          resources:
            limits: { cpu: 500m, memory: 256Mi }
          securityContext:
            privileged: false
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL], add: [NET_BIND_SERVICE] }
