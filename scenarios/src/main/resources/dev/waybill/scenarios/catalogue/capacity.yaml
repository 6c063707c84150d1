# Caps, buffers and memory.
scenarios:
  maxlen-trim-approximate:
    asks: Does an approximate cap (MAXLEN ~) keep at least as many as it says?
    based-on: maxlen-trim
    profiles: [streams]
    needs: [redis, replay, cappable]
    parameters: {maxlen: 160}
    settings: {trim: approximate}

  trim-pending:
    asks: When a cap removes entries that were delivered and not acknowledged, is the application told?
    profiles: [streams]
    needs: [redis, replay, delivery-count, cappable, harness-client]
    parameters: {maxlen: 100}
    steps:
      - publish: {count: 10}
      - start-consumer: {hold: before-handling}
      - await-hold
      - kill-consumer
      - publish: {count: $maxlen}
      - await-trim
      - heal
      - start-consumer
      - expect-gap
    expect:
      - require: lost
        within: singled-out
        because: Trimming ignores the pending list, so only the ids of these entries were left to reclaim.
        fix: Trim only what every group has acknowledged.

  output-buffer-soft:
    asks: Is a subscriber that stays over the soft output limit disconnected, while a short spike is forgiven?
    profiles: [pubsub, streams]
    needs: [redis]
    parameters: {messages: 1024, size: 8KiB}
    settings: {batch: 10}
    broker:
      redis: {client-output-buffer-limit: pubsub 256mb 1mb 8}
    steps:
      - start-consumer
      - hold
      - publish: {count: $messages}
      - await-hold
      - expect-spike: {unless: kept-while-away}
      - release
      - stall-consumer
      - publish
      - await-hold
      - expect-overflow
      - release
      - settle
      - heal
      - publish: {count: 20}
    expect:
      - require: lost
        within: fault
        unless: kept-while-away
        because: The output buffer stayed over the soft limit for longer than Redis allows, so Redis disconnected the subscriber.
        fix: Use a transport where the consumer pulls, so that the backlog waits in the broker.
        fixed-by: streams

  out-of-memory:
    asks: When Redis is full and may not evict, are publishes rejected while consumers still drain?
    profiles: [list-pop, list, streams-cursor, streams]
    needs: [redis, kept-while-away]
    parameters: {messages: 600}
    steps:
      - start-consumer
      - begin-absence
      - publish: {share: 50%}
      - exhaust-memory: {policy: noeviction}
      - publish: {share: 20%}
      - expect-rejections
      - start-consumer
      - expect-drained
      - restore-memory
      - heal
      - publish

  eviction:
    asks: What happens when Redis is full and evicts the key that holds the backlog?
    profiles: [list, streams-cursor, streams]
    needs: [redis, kept-while-away]
    parameters: {messages: 600}
    settings: {batch: 10}
    steps:
      - start-consumer
      - publish: {share: 20%}
      - stall-consumer
      - publish: {share: 60%}
      - await-hold
      - exhaust-memory: {policy: allkeys-lru}
      - restore-memory
      - release
      - heal
      - publish
    expect:
      - require: lost
        within: fault
        because: allkeys-lru evicts the whole key, with its backlog and its groups.
        fix: Set maxmemory-policy to noeviction, as the out-of-memory scenario does.
