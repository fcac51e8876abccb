# Redis and three workers. From the root of a checkout:
#   export REDIS_PASSWORD="$(openssl rand -hex 16)"
#   docker compose -f examples/many-machines/compose.yaml up --build --detach
#   scripts/detour eval --agent replanner --concurrency 192 --out runs/fleet \
#     --redis "redis://:$REDIS_PASSWORD@127.0.0.1:6379"
services:
  redis:
    image: redis:7-alpine
    # The run folder holds every result, so Redis saves nothing.
    command:
      - --save
      - ""
      - --maxmemory
      - 1gb
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?Set REDIS_PASSWORD}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    # For workers on other hosts, set REDIS_BIND to this host's address on a private network.
    ports:
      - ${REDIS_BIND:-127.0.0.1}:6379:6379
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 2s
    restart: unless-stopped

  worker:
    build:
      context: ../..
      dockerfile: examples/many-machines/Dockerfile
    environment:
      DETOUR_REDIS_URL: redis://:${REDIS_PASSWORD}@redis:6379
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    depends_on:
      redis:
        condition: service_healthy
    deploy:
      replicas: 3
    init: true
    # Time for the episodes under way to finish.
    stop_grace_period: 5m
    restart: unless-stopped
