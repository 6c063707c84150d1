# Rehearsals of a move from Redis Streams to Kafka. One history covers both brokers.
scenarios:
  migration-cutover:
    asks: Under live traffic, do three groups and their producer move from Streams to Kafka with nothing lost, repeated or reordered?
    profiles: [streams, streams-cursor]
    needs: [redis, multiple-groups, replay]
    parameters: {messages: 3000, rate: 500}
    steps:
      - start-consumer: {name: billing-1, group: billing}
      - start-consumer: {name: shipping-1, group: shipping, delay: 1ms}
      - start-consumer: {name: audit-1, group: audit}
      - publish: {rate: unlimited}
      - publish-in-background
      - start-copy
      - cut-over: {group: billing}
      - cut-over: {group: shipping}
      - cut-over: {group: audit}
      - move-producers
      - await-confirmed: {count: 300}

  migration-crash:
    asks: Does that still hold with SIGKILL in every phase, and a rollback at the end?
    profiles: [streams]
    needs: [redis, multiple-groups, replay]
    parameters: {messages: 3000, rate: 500}
    steps:
      - start-consumer: {name: billing-1, group: billing}
      - start-consumer: {name: shipping-1, group: shipping, delay: 1ms}
      - start-consumer: {name: audit-1, group: audit}
      - publish: {rate: unlimited}
      - publish-in-background
      - start-copy
      - kill-copy
      - cut-over: {group: billing, kill: true}
      - kill-copy
      - cut-over: {group: shipping}
      - cut-over: {group: audit}
      - move-producers: {kill: true}
      - await-confirmed: {count: 300}
      - roll-back: {kill: true}
      - await-confirmed: {count: 300}
    expect:
      - forbid: lost
        because: Each step commits its state together with its work, so the next attempt goes on from there.

  migration-dual-write:
    asks: What is lost if producers simply write to both brokers, and consumers are then pointed at Kafka?
    profiles: [streams]
    needs: [redis, multiple-groups, replay]
    parameters: {messages: 1000}
    steps:
      - start-consumer
      - publish: {share: 25%}
      - begin-absence
      - publish: {share: 25%}
      - dual-write
      - heal
      - restart-on-kafka
    expect:
      - require: lost
        within: fault
        because: The backlog from before the dual write never reached Kafka, nor did the message whose producer died between its two writes.
        fix: Write to one broker, and let 'waybill migrate' copy it and move the groups.
