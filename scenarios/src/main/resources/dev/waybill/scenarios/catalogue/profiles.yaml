profiles:
  # The core suite's six.
  pubsub:
    about: PUBLISH and SUBSCRIBE
    transport: redis-pubsub
  list-pop:
    about: RPUSH and BLPOP, one at a time
    transport: redis-list
    settings: {mode: pop}
  list:
    about: RPUSH, a move to a processing list, removal on ack, recovery of a dead consumer's list
    transport: redis-list
  streams-cursor:
    about: XADD, and XREAD from a cursor that is saved on ack
    transport: redis-streams
    settings: {mode: cursor}
  streams:
    about: XADD, XREADGROUP, XACK and reclaim of pending entries
    transport: redis-streams
  kafka:
    about: acks=all, idempotent, commit after handling
    transport: kafka

  # Variants of their settings, brokers and handlers.
  pubsub-cluster:
    about: PUBLISH on a three-node Redis Cluster
    based-on: pubsub
    topology: cluster
  pubsub-sharded:
    about: SPUBLISH and SSUBSCRIBE on a three-node Redis Cluster
    based-on: pubsub-cluster
    settings: {sharded: true}
  list-aof-always:
    about: A reliable List on a Redis that syncs each write before it answers
    based-on: list
    broker: {appendonly: yes, appendfsync: always}
  streams-snapshot:
    about: Streams on a Redis that takes snapshots
    based-on: streams
    broker: {save: 3600 1}
  streams-aof-no:
    about: Streams on a Redis whose append-only file is never synced
    based-on: streams
    broker: {appendonly: yes, appendfsync: no}
  streams-aof-everysec:
    about: Streams on a Redis that syncs its append-only file once a second
    based-on: streams
    broker: {appendonly: yes, appendfsync: everysec}
  streams-aof-always:
    about: Streams on a Redis that syncs each write before it answers
    based-on: streams
    broker: {appendonly: yes, appendfsync: always}
  streams-wait:
    about: Streams under Sentinel, confirmed only once WAIT finds the message on a replica
    based-on: streams
    topology: replicated
    settings: {wait: 1}
  streams-partitioned:
    about: Four streams, split by key and shared out among the workers
    based-on: streams
    settings: {partitions: 4, assign: 0-3}
  streams-idempotent:
    about: Streams with the idempotent-consumer wrapper and its Redis store
    based-on: streams
    handler: dev.waybill.scenarios.pitfalls.Idempotent
    traits: [idempotent]
  kafka-acks-1:
    about: Kafka, confirmed by the leader alone
    based-on: kafka
    settings: {acks: 1}
  kafka-flush-always:
    about: Kafka on a broker that syncs each write before it answers
    based-on: kafka
    broker: {log.flush.interval.messages: 1}
  kafka-consumer-protocol:
    about: Kafka with the broker-side group protocol
    based-on: kafka
    settings: {group.protocol: consumer}
