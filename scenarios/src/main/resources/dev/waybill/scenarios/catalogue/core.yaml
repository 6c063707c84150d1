# The core suite. "profiles" lists those that the full suite runs a scenario on.
scenarios:
  baseline:
    asks: With no fault, does every message arrive once and in order?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka, pubsub-overlap]
    parameters: {messages: 2000}
    steps:
      - start-consumer
      - publish

  subscriber-gone:
    asks: What happens to messages published while the consumer is away?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka, streams-dollar, list-brpoplpush]
    parameters: {messages: 400, rate: 100, outage: 30s}
    steps:
      - start-consumer
      - publish: {share: 50%, rate: unlimited}
      - begin-absence
      - publish: {for: $outage}
      - heal
      - start-consumer
      - publish: {rate: unlimited}
    expect:
      - require: lost
        within: fault
        unless: kept-while-away
        because: Nothing is stored, so a message published while nobody is subscribed is gone.
        fix: Use a transport that keeps messages until they are acknowledged.
        fixed-by: streams
      - forbid: lost
        when: kept-while-away
        because: The broker keeps messages until the consumer returns.

  crash-before-ack:
    asks: What happens to a message whose consumer dies between handling it and acknowledging it?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka, streams-idempotent]
    parameters: {crash-at: 50%}
    steps:
      - start-consumer: {hold: before-ack, at: $crash-at}
      - publish: {through: $crash-at}
      - publish: {share: 20%}
      - await-hold
      - kill-consumer
      - publish: {share: 40%}
      - heal
      - start-consumer
      - publish
    expect:
      - &lost-with-subscriber
        require: lost
        within: fault
        unless: kept-while-away
        because: What the subscriber had not yet handled died with it, and nothing was kept until its replacement came.
        fix: Use a transport that keeps messages until they are acknowledged.
        fixed-by: streams
      - allow: lost
        within: in-hand
        when: kept-while-away
        unless: [redelivers-unacknowledged, one-at-a-time]
        because: The broker forgot these messages when it handed them out.
        fix: Acknowledge after handling.
        fixed-by: list
      - &unacknowledged-work-is-kept
        forbid: lost
        when: redelivers-unacknowledged
        because: The broker keeps unacknowledged work.
      - require: duplicates
        within: last-batch
        when: redelivers-unacknowledged
        unless: idempotent
        because: The broker never heard that these messages were handled, so they came round again.
        fix: Make the handler idempotent. With batch=1, a crash repeats one message at most.
        fixed-by: streams-idempotent

  crash-before-handle:
    asks: What happens to a message whose consumer dies after receiving it, before handling it?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka, streams-idempotent, streams-ack-first, kafka-commit-ahead]
    parameters: {crash-at: 50%}
    steps:
      - start-consumer: {hold: before-handling, at: $crash-at}
      - publish: {through: $crash-at}
      - publish: {share: 20%}
      - await-hold
      - kill-consumer
      - publish: {share: 40%}
      - heal
      - start-consumer
      - publish
    expect:
      - *lost-with-subscriber
      - require: lost
        within: in-hand
        when: kept-while-away
        unless: redelivers-unacknowledged
        because: The broker forgot the message when it handed it out, and the consumer died holding the only copy.
        fix: Keep each message on the broker until it is acknowledged.
        fixed-by: list
      - *unacknowledged-work-is-kept
      - allow: duplicates
        within: last-batch
        when: redelivers-unacknowledged
        unless: idempotent
        because: Earlier messages of the same batch were handled and not yet acknowledged, so they came round again.
        fix: Make the handler idempotent, or set batch=1.
        fixed-by: streams-idempotent

  maxlen-trim:
    asks: What happens when a cap overtakes a consumer that is away?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    needs: [kept-while-away, cappable]
    parameters: {maxlen: 100, topic-partitions: 1}
    steps:
      - start-consumer
      - begin-absence
      - publish
      - await-trim
      - heal
      - start-consumer
    expect:
      - require: lost
        within: singled-out
        because: The cap removes the oldest messages, whether or not anyone has handled them.
        fix: Set no cap, or one above the largest backlog that an outage can build.

  output-buffer:
    asks: What happens when the handler stalls while 64 MiB is published?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    # Valkey does not count values of 16 KiB and more against the limit.
    parameters: {messages: 8192, size: 8KiB}
    steps:
      - start-consumer
      - publish: {count: 20}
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
        because: Redis disconnects a subscriber whose output buffer passes its limit and drops that buffer, with no error for the publisher.
        fix: Use a transport where the consumer pulls, so that the backlog waits in the broker.
        fixed-by: streams
      - forbid: lost
        when: kept-while-away
        because: The consumer pulls, so the backlog waits in the broker.
