# Two Berth nodes on one PostgreSQL, at localhost:9080 and localhost:9081. See docs/deploying.md.
name: berth

x-node: &node
  build:
    context: ..
    dockerfile: Containerfile
  environment:
    BERTH_TOKEN: ${BERTH_TOKEN:?Set BERTH_TOKEN to the secret that clients will send}
    BERTH_DB_URL: jdbc:postgresql://postgres/berth
    BERTH_DB_USER: berth
    BERTH_DB_PASSWORD: &password ${BERTH_DB_PASSWORD:?Set BERTH_DB_PASSWORD to a new password}
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    # Asks the database through the API, with the container's own BERTH_TOKEN.
    test: [CMD, berth, leases]
    start_period: 2m
    interval: 30s
    timeout: 10s
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  # Berth stops within berth.stop.timeout, 5 s.
  stop_grace_period: 10s

services:
  node1:
    <<: *node
    ports: ["127.0.0.1:9080:9080"]
    volumes: ["node1:/var/lib/berth"]
  node2:
    <<: *node
    ports: ["127.0.0.1:9081:9080"]
    volumes: ["node2:/var/lib/berth"]
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: berth
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=berth]
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]

volumes:
  node1:
  node2:
  postgres:
