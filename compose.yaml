# Kafka, Elasticsearch and a worker for each stage, on one machine. See docs/cluster.md.
# The servers have no passwords, and so publish no ports.
name: dowser

x-worker: &worker
  build: .
  init: true
  restart: unless-stopped
  entrypoint: [dowser, stage, --kafka, 'kafka:9092', --name, '${CRAWL:-main}', --metrics, '0.0.0.0:9464']
  depends_on: &servers
    kafka: { condition: service_healthy }
    elasticsearch: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]

services:
  kafka:
    image: apache/kafka:4.1.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, 'kafka:9092']
      interval: 10s
      retries: 12

  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:8.19.21
    environment:
      discovery.type: single-node
      xpack.security.enabled: 'false'
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: [elasticsearch:/usr/share/elasticsearch/data]
    healthcheck:
      test: [CMD, curl, -fs, 'http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow']
      interval: 10s
      retries: 12

  fetch: { <<: *worker, command: [fetch] }
  clean: { <<: *worker, command: [clean] }
  tokenize: { <<: *worker, command: [tokenize] }
  encode: { <<: *worker, command: [encode] }
  classify: { <<: *worker, command: [classify] }
  extract: { <<: *worker, command: [extract] }
  summarize: { <<: *worker, command: [summarize] }
  index: { <<: *worker, command: [index] }
  analyse: { <<: *worker, command: [analyse] }

  # For commands: docker compose run --rm dowser status --dir main
  dowser:
    build: .
    init: true
    profiles: [commands]
    depends_on: *servers
    volumes: [crawls:/crawls]

volumes:
  kafka:
  elasticsearch:
  crawls:
