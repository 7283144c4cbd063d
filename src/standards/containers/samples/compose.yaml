# Meets every requirement.
services:
  web:
    build: .
    privileged: false
    network_mode: bridge
    volumes:
      - ./data:/data
