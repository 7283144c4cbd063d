# Turns off each of the kernel's guards.
apiVersion: v1
kind: Pod
metadata:
  name: unconfined
spec:
  securityContext:
    seccompProfile: { type: Unconfined }
    sysctls:
      - { name: kernel.msgmax, value: '65536' }
  containers:
    - name: app
      image: example/app:1
      securityContext:
        capabilities: { add: [SYS_ADMIN] }
        appArmorProfile: { type: Unconfined }
        seLinuxOptions: { type: spc_t }
        procMount: Unmasked
