# Reaches its host in every way.
services:
  agent:
    image: example/agent:1
    privileged: true
    pid: host
    volumes:
      - /var/run/docker.sock:/var/run/docker.sock:ro
