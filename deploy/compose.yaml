# docker compose -f deploy/compose.yaml up --build --scale min-hp=4
name: min-hp

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates, unlike the default

services:
  proxy:
    <<: *hardened
    image: haproxy:3.0-alpine
    depends_on:
      min-hp:
        condition: service_healthy
    ports:
      - "${PUBLISH:-127.0.0.1:8080}:8000"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    stop_grace_period: 30s

  min-hp:
    <<: *hardened
    build: ..
    environment:
      MINHP_ADMIN_PORT: "9080" # for health checks and /metrics
      MINHP_DRAIN_DELAY: "5" # for HAProxy's checks to notice
      MINHP_DRAIN_TIMEOUT: "20"
    stop_grace_period: 30s # drain-delay + drain-timeout, and some to spare
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 512M # min-hp sizes itself to this
