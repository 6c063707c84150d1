# Faults of the broker. The consumer stays away until it has healed, since a live consumer would
# hide the loss by having handled the messages already.
scenarios:
  broker-kill:
    asks: What survives when the broker's process is killed and started again?
    profiles: [list, list-aof-always, streams, streams-snapshot, streams-aof-everysec, streams-aof-always, kafka]
    needs: [kept-while-away]
    parameters: {messages: 1000}
    steps:
      - start-consumer
      - publish: {share: 10%}
      - begin-absence
      - publish: {share: 30%}
      - snapshot: {when: snapshots}
      - publish: {share: 70%}
      - kill-broker
      - restart-broker
      - heal
      - start-consumer
      - await-confirmed: {count: 1}
      - publish
    expect:
      - require: lost
        within: fault
        unless: [writes-log, snapshots]
        because: The backlog was only in memory.
        fix: Turn on appendonly, with appendfsync always.
        fixed-by: streams-aof-always
      - require: lost
        within: fault
        when: snapshots
        unless: writes-log
        because: Redis came back with its last snapshot, and without all that came after it.
        fix: Turn on appendonly, with appendfsync always.
        fixed-by: streams-aof-always
      - allow: lost
        within: fault
        when: writes-log
        unless: writes-before-confirming
        because: Redis puts off writing its log while an earlier sync is still running.
        fix: Set appendfsync to always.
        fixed-by: streams-aof-always
      - &acks-rolled-back
        allow: duplicates
        because: The broker went back in time, and forgot acks too.
        fix: Make the handler idempotent.

  power-cut:
    asks: What survives when the broker's machine loses all that was not synced to disk?
    profiles: [streams-aof-no, streams-aof-everysec, streams-aof-always, kafka, kafka-flush-always]
    needs: [kept-while-away]
    parameters: {messages: 1000}
    steps:
      - start-consumer
      - begin-absence
      - publish: {share: 80%}
      - cut-power
      - restart-broker
      - heal
      - start-consumer
      - await-confirmed: {count: 1}
      - publish
    expect:
      - require: lost
        within: fault
        when: never-syncs
        because: The log was written and never synced, so it was only in the page cache.
        fix: Set appendfsync to always.
        fixed-by: streams-aof-always
      - allow: lost
        within: fault
        when: redis
        unless: [syncs-before-confirming, never-syncs]
        because: What was confirmed since the last sync had not reached the disk.
        fix: Turn on appendonly, with appendfsync always.
        fixed-by: streams-aof-always
      - allow: lost
        within: fault
        when: kafka
        unless: syncs-before-confirming
        because: Kafka confirms from the page cache and relies on replicas, and one broker has none.
        fix: Replicate to machines that do not lose power together, as in the failover scenario, or set log.flush.interval.messages=1.
        fixed-by: kafka-flush-always
      - *acks-rolled-back

  failover:
    asks: What happens when the primary dies while replication lags?
    profiles: [list, streams, streams-wait, kafka, kafka-acks-1]
    needs: [kept-while-away]
    topology: replicated
    parameters: {messages: 400, topic-partitions: 1}
    steps:
      - start-consumer
      - publish: {share: 25%}
      - begin-absence
      - publish: {share: 30%}
      - lag-replicas
      - publish: {share: 50%, when: redis}
      - publish: {share: 50%, when: kafka, unless: replicated}
      # These can be confirmed only by the next leader.
      - publish: {share: 50%, unawaited: true, when: [kafka, replicated]}
      - fail-over
      - heal
      - start-consumer
      - await-confirmed: {count: 1, unless: replicated}
      - publish
    expect:
      - require: lost
        within: fault
        when: redis
        unless: replicated
        because: The primary confirmed these before the replica had them, and the replica took its place.
        fix: Set wait=1, so that such publishes end as unknown and can be sent again.
        fixed-by: streams-wait
      - require: lost
        within: fault
        when: kafka
        unless: replicated
        because: The leader confirmed these before any follower had them, and a follower took its place.
        fix: Keep acks=all.
        fixed-by: kafka
      - forbid: lost
        when: replicated
        because: A publish is confirmed only once a replica has it.
      - *acks-rolled-back

  unclean-election:
    asks: What happens when Kafka elects a replica that is behind?
    profiles: [kafka]
    needs: [kafka]
    topology: replicated
    parameters: {messages: 600, topic-partitions: 1}
    broker:
      kafka: {unclean.leader.election.enable: true, min.insync.replicas: 1, replica.lag.time.max.ms: 3000}
    steps:
      - start-consumer
      - publish: {count: 100}
      - settle
      - lag-replicas: {until: out-of-sync}
      # The group commits an offset that the next leader never had.
      - publish: {count: 100}
      - begin-absence
      - publish: {count: 100}
      - fail-over
      - heal
      - await-confirmed: {count: 1}
      - publish
      - start-consumer
    expect:
      - require: lost
        within: fault
        because: The only replica that had these died, and one without them became the leader.
        fix: Keep unclean.leader.election.enable off and min.insync.replicas at 2, as in the failover scenario.
      - *acks-rolled-back

  partitions-added:
    asks: What happens to a key's order when partitions are added to a topic with a backlog?
    profiles: [kafka]
    needs: [kafka]
    parameters: {topic-partitions: 1}
    # Small batches and fetches make the consumer alternate between partitions, as a large backlog would.
    settings: {metadata.max.age.ms: 200, batch.size: 1024, max.partition.fetch.bytes: 1024}
    steps:
      - start-consumer
      - begin-absence
      - publish: {share: 70%}
      - add-partitions: {total: 4}
      - publish
      - heal
      - start-consumer
    expect:
      - require: reordered
        within: fault
        because: Keys moved to new partitions, whose messages were read before the backlog in the old one.
        fix: Drain the topic before adding partitions, or create enough at the start.

  cluster-broadcast:
    asks: On a Redis Cluster, which nodes does a published message reach?
    profiles: [pubsub-cluster, pubsub-sharded]
    needs: [redis, broadcast]
    topology: cluster
    steps:
      - start-consumer: {name: cache-1, broadcast: true}
      - start-consumer: {name: cache-2, broadcast: true}
      - publish
      - settle
      - count-bus-messages: {unless: kept-while-away}

  chaos:
    asks: Under a random mix of the faults that it claims to survive, does it lose anything?
    profiles: [list, streams, kafka, streams-aof-always]
    needs: [redelivers-unacknowledged]
    parameters: {duration: 20s, rate: 300}
    settings: {batch: 50, lease: 4s, timeout: 3s}
    steps:
      - chaos: {for: $duration}
    expect:
      - forbid: lost
        because: The plan holds only faults that the profile claims to survive.
      - allow: duplicates
        because: Kills, freezes and lost acks make handled messages come round again.
        fix: Make the handler idempotent.
      - allow: reordered
        unless: kafka
        because: Work that is taken over from a dead or frozen worker is handled after later messages.
        fix: Use a transport that hands over whole partitions, from their last ack.
        fixed-by: kafka
      - allow: reordered
        when: resends-blindly
        because: The producer is not idempotent, so a request that it sent again landed after a later one.
        fix: Keep acks=all, which keeps idempotence on.
        fixed-by: kafka
