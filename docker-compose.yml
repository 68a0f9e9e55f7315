# Two Parklock nodes behind nginx, on MySQL, Redis and Kafka. docs/install.md shows the .env file that it needs.
name: parklock

x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: &ulimits
    nofile: 65536
  # Any other PARKLOCK_ setting in .env, such as a payment provider's keys, reaches both nodes.
  env_file:
    - { path: .env, required: false }
  depends_on:
    mysql: { condition: service_healthy }
    redis: { condition: service_healthy }
    kafka: { condition: service_healthy }

x-settings: &settings
  PARKLOCK_LISTEN: 0.0.0.0:8080
  PARKLOCK_METRICS_LISTEN: 0.0.0.0:9090
  PARKLOCK_SECRET: ${PARKLOCK_SECRET:?set it in .env to 32 or more random bytes}
  PARKLOCK_PAYMENTS: ${PARKLOCK_PAYMENTS:?set it in .env to sandbox, stripe or gateway}
  PARKLOCK_GUESTS: ${PARKLOCK_GUESTS:-false}
  PARKLOCK_PUBLIC_URL: ${PARKLOCK_PUBLIC_URL:-http://127.0.0.1:8080}
  PARKLOCK_TRUSTED_PROXIES: ${SUBNET:-172.29.73}.10/32
  PARKLOCK_MYSQL: parklock:${MYSQL_PASSWORD:?set it in .env}@tcp(mysql:3306)/parklock
  PARKLOCK_REDIS: redis://redis:6379
  PARKLOCK_KAFKA: kafka:9092

services:
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ulimits: *ulimits
    ports:
      - ${PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - ./build/nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      front: { ipv4_address: "${SUBNET:-172.29.73}.10" }
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      timeout: 5s

  # The nodes' health check is in the Dockerfile. Their addresses are fixed because nginx resolves names once.
  node1:
    <<: *node
    environment:
      <<: *settings
      PARKLOCK_ADVERTISE: node1:8080
    volumes: ["node1:/data"]
    networks:
      front: { ipv4_address: "${SUBNET:-172.29.73}.11" }
      back: {}

  node2:
    <<: *node
    environment:
      <<: *settings
      PARKLOCK_ADVERTISE: node2:8080
    volumes: ["node2:/data"]
    networks:
      front: { ipv4_address: "${SUBNET:-172.29.73}.12" }
      back: {}

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    stop_grace_period: 2m
    command:
      - --innodb-flush-log-at-trx-commit=1
      - --sync-binlog=1
      - --innodb-buffer-pool-size=1G
      - --innodb-redo-log-capacity=1G
      - --max-connections=1000
    environment:
      MYSQL_DATABASE: parklock
      MYSQL_USER: parklock
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?set it in .env}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_ROOT_HOST: localhost
    volumes: ["mysql:/var/lib/mysql"]
    networks: [back]
    healthcheck:
      # Over TCP, because the first start runs a temporary server on the socket alone.
      test: [CMD-SHELL, 'MYSQL_PWD="$$MYSQL_PASSWORD" mysql -h 127.0.0.1 -u parklock -e "SELECT 1" parklock']
      interval: 5s
      timeout: 5s
      start_period: 2m

  redis:
    image: redis:8.8-alpine
    restart: unless-stopped
    volumes: ["redis:/data"]
    networks: [back]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      timeout: 3s

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_HEAP_OPTS: -Xms128m -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]
    networks: [back]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 30s
      timeout: 20s
      start_period: 2m

networks:
  front:
    ipam:
      config:
        - subnet: ${SUBNET:-172.29.73}.0/24
  back:
    internal: true

volumes:
  node1:
  node2:
  mysql:
  redis:
  kafka:
