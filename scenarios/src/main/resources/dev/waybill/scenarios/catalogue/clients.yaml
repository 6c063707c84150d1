# What consumers and publishers do, and what happens to them.
# No lease is under 6s, which is the shortest session that a Kafka with its defaults accepts.
scenarios:
  fan-out:
    asks: Does each group and each broadcast subscriber get everything, while a group's members share?
    profiles: [pubsub, list, streams-cursor, streams, kafka]
    needs: [harness-client]
    parameters: {messages: 600}
    settings: {batch: 10}
    steps:
      - start-consumer: {name: billing-1, group: billing, member: 1 of 2, hold: before-handling, when: parallel-consumers}
      - start-consumer: {name: billing-2, group: billing, member: 2 of 2, hold: before-handling, when: parallel-consumers}
      - start-consumer: {name: emails-1, group: emails, member: 1 of 2, hold: before-handling, when: &both [parallel-consumers, multiple-groups]}
      - start-consumer: {name: emails-2, group: emails, member: 2 of 2, hold: before-handling, when: *both}
      # Where one member reads and the other stands by, there is no sharing to prove.
      - start-consumer: {name: billing-1, group: billing, unless: parallel-consumers}
      - start-consumer: {name: billing-2, group: billing, unless: parallel-consumers}
      - start-consumer: {name: emails-1, group: emails, when: multiple-groups, unless: parallel-consumers}
      - start-consumer: {name: emails-2, group: emails, when: multiple-groups, unless: parallel-consumers}
      - start-consumer: {name: cache-1, broadcast: true, when: broadcast}
      - start-consumer: {name: cache-2, broadcast: true, when: broadcast}
      - publish
      # Every member is held with a message in hand, which proves that they share.
      - await-hold: {name: billing-1, when: parallel-consumers}
      - await-hold: {name: billing-2, when: parallel-consumers}
      - await-hold: {name: emails-1, when: *both}
      - await-hold: {name: emails-2, when: *both}
    expect:
      - &workers-overtake
        allow: reordered
        when: workers-share-keys
        because: Any worker gets any message, so one overtakes another on the same key.
        fix: Give each key to one worker, by partitioning.
        fixed-by: kafka

  late-subscriber:
    asks: What happens to messages published before anyone has ever listened?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka, kafka-latest]
    parameters: {messages: 500}
    steps:
      - begin-absence
      - publish
      - heal
      - start-consumer
    expect:
      - require: lost
        within: fault
        unless: kept-while-away
        because: Each publish was confirmed with 0 receivers, and nothing was stored.
        fix: Use a transport that keeps messages until they are acknowledged.
        fixed-by: streams

  burst:
    asks: Does the backlog absorb a burst far faster than the handler, and how soon does it catch up?
    profiles: [pubsub, list, streams, kafka]
    needs: [harness-client]
    parameters: {messages: 2000}
    steps:
      - start-consumer: {delay: 1ms}
      - stall-consumer
      - publish
      - await-hold
      - excuse-overflow
      - release
      - heal
    expect:
      - allow: lost
        within: singled-out
        unless: kept-while-away
        because: The burst outgrew the subscriber's output buffer.
        fix: Use a transport where the consumer pulls.
        fixed-by: streams

  rolling-deploy:
    asks: Do clean stops and starts in a group lose or repeat anything?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka, kafka-consumer-protocol]
    parameters: {rate: 200}
    steps:
      - start-consumer: {name: worker-1, member: 1 of 2, delay: 2ms}
      - start-consumer: {name: worker-2, member: 2 of 2, delay: 2ms}
      - publish-in-background
      - await-confirmed
      - settle
      - await-confirmed
      - stop-consumer: {name: worker-1}
      - await-confirmed
      - start-consumer: {name: worker-1, member: 1 of 2, delay: 2ms}
      - await-confirmed
      - stop-consumer: {name: worker-2}
      - await-confirmed
      - start-consumer: {name: worker-2, member: 2 of 2, delay: 2ms}
      - heal
      - await-confirmed
    expect:
      - require: lost
        within: fault
        unless: kept-while-away
        because: Each subscriber misses what is published between its stop and its start.
        fix: Use a transport with groups, where another member carries on.
        fixed-by: streams
      - *workers-overtake

  crash-takeover:
    asks: When a worker dies for good, does another take over its work?
    profiles: [list, streams, streams-partitioned, kafka, kafka-consumer-protocol, streams-idempotent, streams-no-reclaim, streams-delete-consumer]
    needs: [redelivers-unacknowledged, parallel-consumers]
    parameters: {messages: 400, crash-at: 5}
    settings: {batch: 20, lease: 6s}
    steps:
      - publish: {share: 75%}
      - start-consumer: {name: worker-1, hold: before-ack, at: $crash-at}
      - await-hold: {name: worker-1}
      # Where any worker gets any key, the second is let past the first before that dies.
      - start-consumer: {name: worker-2, when: workers-share-keys}
      - await-handled: {name: worker-2, count: 100, when: workers-share-keys}
      - kill-consumer: {name: worker-1}
      - start-consumer: {name: worker-2, unless: workers-share-keys}
      - heal
      - publish
    expect:
      - &handled-again
        require: duplicates
        within: last-batch
        unless: idempotent
        because: The first worker had handled these without acknowledging them, so the second handled them again.
        fix: Make the handler idempotent.
        fixed-by: streams-idempotent
      - require: reordered
        within: last-batch
        when: workers-share-keys
        unless: one-at-a-time
        because: The dead worker's messages waited out its lease while later ones of the same keys were handled.
        fix: Give each key to one worker, by partitioning.
        fixed-by: kafka

  parallel-workers:
    asks: Do two workers with uneven handler times keep each key's order?
    profiles: [list, streams, streams-partitioned, kafka, streams-xread-workers]
    needs: [shared, parallel-consumers, harness-client]
    parameters: {messages: 400}
    settings: {batch: 10}
    steps:
      - start-consumer: {name: worker-1, member: 1 of 2, hold: before-handling, delay: 1ms, uneven: true}
      - start-consumer: {name: worker-2, member: 2 of 2, hold: before-handling, delay: 1ms, uneven: true}
      - begin-fault: {name: slow-worker}
      - publish
      - await-hold: {name: worker-2}
      - await-hold: {name: worker-1}
      - release: {name: worker-2}
      - await-handled: {name: worker-2, count: 40}
      - release: {name: worker-1}
      - heal
    expect:
      - require: reordered
        when: workers-share-keys
        because: Any worker gets any message, so the quicker one overtakes the slower on the same key.
        fix: Give each key to one worker, by partitioning.
        fixed-by: streams-partitioned

  slow-handler:
    asks: Does a handler that outlasts the lease keep its message, with a second worker waiting?
    profiles: [list, streams, kafka, kafka-consumer-protocol, streams-no-renewal]
    needs: [redelivers-unacknowledged, parallel-consumers]
    parameters: {messages: 200}
    settings: {batch: 10, lease: 6s}
    steps:
      - start-consumer: {name: worker-1, member: 1 of 2, hold: before-handling}
      - start-consumer: {name: worker-2, member: 2 of 2, hold: before-handling}
      - begin-fault: {name: slow-handler}
      - publish
      - await-hold: {name: worker-2}
      - await-hold: {name: worker-1}
      - release: {name: worker-2}
      - outlast-lease: {name: worker-1}
      - release: {name: worker-1}
      - heal
    expect:
      - forbid: duplicates
        because: The lease is renewed while the handler runs.
      - *workers-overtake

  consumer-freeze:
    asks: What happens when a worker freezes past its lease, another takes over, and it wakes?
    profiles: [list, streams-cursor, streams, kafka, streams-idempotent]
    needs: [redelivers-unacknowledged]
    parameters: {messages: 400, crash-at: 5}
    settings: {batch: 20, lease: 6s}
    steps:
      - publish: {share: 50%}
      - start-consumer: {name: worker-1, hold: before-ack, at: $crash-at}
      - await-hold: {name: worker-1}
      - freeze-consumer: {name: worker-1}
      - start-consumer: {name: worker-2}
      - settle
      - thaw-consumer: {name: worker-1}
      - release: {name: worker-1}
      - heal
      - publish
    expect:
      - *handled-again
      - *workers-overtake

  poison-message:
    asks: With max-deliveries=5, is a message that always throws set aside alone?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    needs: [harness-client]
    parameters: {messages: 200, crash-at: 50%}
    settings: {max-deliveries: 5, retry-backoff: 10ms}
    steps:
      - start-consumer: {fail-at: $crash-at}
      - begin-fault: {name: poison}
      - publish
      - await-poison: {at: $crash-at}
      - heal
    expect:
      - require: dead-lettered
        within: singled-out
        when: [kept-while-away, dead-letters]
        because: The message failed max-deliveries times, so it went to the dead-letter topic and the rest carried on.
        fix: Mend the handler, then send the dead letter back.
      - require: lost
        within: singled-out
        unless: kept-while-away
        because: With nothing stored there is no second attempt, so the failure is reported and the subscriber moves on.
        fix: Use a transport that retries and has dead letters.
        fixed-by: streams
      - require: lost
        within: stalled
        when: kept-while-away
        unless: dead-letters
        because: With no limit the message is retried for ever, and all behind it wait. They are stalled, not gone.
        fix: Set max-deliveries, as the poison-message scenario does.

  poison-message-unlimited:
    asks: With no limit on deliveries, what does a message that always throws do to the rest?
    based-on: poison-message
    profiles: [list, streams, kafka]
    settings: {max-deliveries: null}

  poison-crash:
    asks: With max-deliveries=5, is a message that kills the process set aside alone?
    profiles: [list, streams, kafka]
    needs: [redelivers-unacknowledged, harness-client]
    parameters: {messages: 100, crash-at: 50%}
    settings: {max-deliveries: 5}
    steps:
      - publish
      - crash-loop: {at: $crash-at}
    expect:
      - require: dead-lettered
        within: singled-out
        when: [delivery-count, dead-letters]
        because: The broker counted the deliveries across the crashes, so the message went to the dead-letter topic and the rest carried on.
        fix: Mend the handler, then send the dead letter back.
      - require: lost
        within: stalled
        unless: delivery-count
        because: The broker counts no deliveries, so each new process dies on the same message and all behind it wait. They are stalled, not gone.
        fix: Use a transport whose broker counts deliveries, or move the group past the message by hand.
        fixed-by: streams
      - require: lost
        within: stalled
        when: delivery-count
        unless: dead-letters
        because: With no limit each new process dies on the same message, and all behind it wait. They are stalled, not gone.
        fix: Set max-deliveries.
      - allow: duplicates
        within: last-batch
        because: Its batch-mates were handled and not yet acknowledged when the process died.
        fix: Make the handler idempotent, or set batch=1.

  publisher-crash:
    asks: When the publisher dies with publishes in flight, is any that was confirmed lost?
    profiles: [pubsub, list, streams, kafka]
    parameters: {messages: 300}
    steps:
      - start-consumer
      - crash-publisher
      - heal
      - publish: {count: 20}

  replay:
    asks: Does a group that is rewound to a position, or to a time, get everything again in order?
    profiles: [streams-cursor, streams, kafka]
    needs: [replay, harness-client, handles-repeats]
    parameters: {messages: 500, topic-partitions: 1}
    steps:
      - start-consumer
      # Alone, so that no message of another partition is stored before the one that the group is rewound to.
      - publish: {through: 1}
      - publish
      - rewind: {to: position}
      - heal
      - start-consumer: {judged-as: rewound-to-a-position}
      - rewind: {to: time}
      - heal
      - start-consumer: {judged-as: rewound-to-a-time}
