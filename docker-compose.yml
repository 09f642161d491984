# Put NEO4J_PASSWORD and THROUGHLINE_WRITE_KEYS in .env, then: docker compose up --build
# For workers, add REDIS_URL=redis://redis:6379 to .env, then: docker compose --profile workers up --scale worker=3

x-throughline: &throughline
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    neo4j:
      condition: service_healthy

x-environment: &environment
  NEO4J_URI: bolt://neo4j:7687
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of at least 8 characters}
  REDIS_URL: ${REDIS_URL:-}
  NCBI_API_KEY: ${NCBI_API_KEY:-}

services:
  throughline:
    <<: *throughline
    environment:
      <<: *environment
      THROUGHLINE_WRITE_KEYS: ${THROUGHLINE_WRITE_KEYS:?choose a key of at least 16 characters}
      THROUGHLINE_READ_KEYS: ${THROUGHLINE_READ_KEYS:-}
      THROUGHLINE_BROWSER_URL: http://127.0.0.1:7474/browser/?dbms=bolt://neo4j@127.0.0.1:7687
    ports:
      - 127.0.0.1:4000:4000
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4000/health/ready').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      start_period: 60s

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of at least 8 characters}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD-SHELL, 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#*/}" "RETURN 1"']
      interval: 10s
      timeout: 20s
      start_period: 90s

  worker:
    <<: *throughline
    profiles: [workers]
    command: worker
    environment: *environment

  cuda-worker:
    <<: *throughline
    profiles: [cuda]
    build:
      context: .
      target: cuda
    environment: *environment
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }

  # It needs no volume: Neo4j holds every job.
  redis:
    image: valkey/valkey:8
    profiles: [workers, cuda]
    restart: unless-stopped

volumes:
  graph:
