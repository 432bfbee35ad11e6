# Batak behind Caddy. The settings are in .env beside this file. docs/hosting.md has the steps.

# With a fixed name, a newer version finds the same volumes from any folder.
name: batak

x-service: &service
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, it limits the log's size.
  logging: { driver: local }

services:
  # It publishes no port, so visitors reach it only through Caddy.
  batak:
    <<: *service
    build: { context: ../.., dockerfile: docs/deploy/Dockerfile, target: batak }
    env_file: .env
    volumes: ["data:/var/lib/batak"]

  caddy:
    <<: *service
    build: { context: ../.., dockerfile: docs/deploy/Dockerfile, target: caddy }
    environment:
      BATAK_PUBLIC_URL: ${BATAK_PUBLIC_URL:?write the address of the site into .env}
      BATAK_UPSTREAM: batak:8000
    # IPv4 only: Docker would relay IPv6, and all such visitors would share one address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    sysctls: { net.ipv4.ip_unprivileged_port_start: 80 }
    volumes: ["certificates:/var/lib/caddy"]

volumes:
  data:
  certificates:
