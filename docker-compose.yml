# Needs POSTGRES_PASSWORD and REDIS_PASSWORD in a file called .env. See docs/operations.md.
name: hibon

x-hibon: &hibon
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://hibon:${POSTGRES_PASSWORD:?Set it in .env}@postgres:5432/hibon
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis:6379/0
    HIBON_URL: ${HIBON_URL:-}
    HIBON_PROXY: ${HIBON_PROXY:-}
    HIBON_TIME_ZONE: ${HIBON_TIME_ZONE:-}
  volumes:
    # The site stores uploads here, and the workers read them.
    - data:/data
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  web:
    <<: *hibon
    command: [hibon, serve, --host, 0.0.0.0, --port, "8000", --workers, "0"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 2m

  worker:
    <<: *hibon
    command: [celery, -A, curation.celery, worker, --pool, solo, --without-mingle, --without-gossip]
    deploy: {replicas: 2}
    healthcheck:
      test: [CMD, hibon, check_worker]
      interval: 1m
      start_period: 2m

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hibon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hibon]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # Jobs live in PostgreSQL, so Redis has nothing worth saving.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

volumes:
  data:
  postgres:
