# Sets nothing, as most pods do.
apiVersion: v1
kind: Pod
metadata:
  name: defaults
spec:
  containers:
    - name: app
      image: example/app:latest
