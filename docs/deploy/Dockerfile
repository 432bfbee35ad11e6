# Built from the top of the repository. compose.yaml uses both targets.
ARG BASE=docker.io/library/debian:bookworm-slim

# Debian's Caddy is the one that the tests run. Caddy's own image would run as root.
FROM ${BASE} AS caddy
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates caddy \
    && rm -rf /var/lib/apt/lists/*
COPY --chmod=644 docs/deploy/Caddyfile /etc/caddy/Caddyfile
USER caddy
VOLUME /var/lib/caddy
CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile"]

FROM ${BASE} AS batak
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10358 --home-dir /var/lib/batak batak \
    && install -d -o batak -g batak -m 700 /var/lib/batak
RUN --mount=type=bind,target=/src \
    python3 -m venv /opt/batak \
    && /opt/batak/bin/pip install --no-cache-dir -c /src/requirements.lock "/src[postgres]"
ENV PATH=/opt/batak/bin:$PATH BATAK_DATA_DIR=/var/lib/batak
USER batak
VOLUME /var/lib/batak
CMD ["batak", "--host", "0.0.0.0", "--port", "8000"]
