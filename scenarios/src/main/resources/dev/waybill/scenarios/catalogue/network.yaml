# Faults on the wire, made by a TCP proxy.
scenarios:
  connection-cut:
    asks: What happens when every connection is closed under live traffic, by FIN and then by RST?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    parameters: {rate: 500}
    steps:
      - start-consumer
      - publish-in-background
      - await-confirmed
      - settle
      - await-confirmed
      - cut-connections: {by: fin}
      - await-confirmed
      - settle
      - heal
      - await-confirmed
      - cut-connections: {by: rst}
      - await-confirmed
      - settle
      - heal
      - await-confirmed
    expect:
      - &lost-on-the-wire
        allow: lost
        within: fault
        unless: redelivers-unacknowledged
        because: The broker kept no copy of what it sent down a connection that was gone.
        fix: Use a transport that keeps messages until they are acknowledged.
        fixed-by: streams
      - &ack-lost-on-the-wire
        allow: duplicates
        within: fault
        when: redelivers-unacknowledged
        because: An ack was lost with its connection, so the messages came round again.
        fix: Make the handler idempotent.

  reply-dropped:
    asks: When a publish runs and its answer is lost, is the message stored a second time?
    profiles: [pubsub, list, streams, kafka, list-auto-replay, kafka-no-idempotence]
    parameters: {messages: 100}
    steps:
      - start-consumer
      - publish: {share: 50%}
      - drop-reply
      - heal
      - await-confirmed: {count: 1}
      - publish
    expect:
      - forbid: duplicates
        because: The outcome is reported as unknown, or the retry is idempotent.

  fetch-dropped:
    asks: What happens to a delivery that is lost on its way to the consumer?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    parameters: {messages: 100}
    steps:
      - start-consumer
      - publish: {share: 50%}
      - drop-delivery
      - settle
      - heal
      - publish
    expect:
      - require: lost
        within: singled-out
        unless: redelivers-unacknowledged
        because: The broker let go of the message when it sent it, and it never arrived.
        fix: Use a transport that keeps messages until they are acknowledged.
        fixed-by: streams

  ack-dropped:
    asks: What happens when an ack never reaches the broker?
    profiles: [list, streams-cursor, streams, kafka, streams-idempotent]
    needs: [redelivers-unacknowledged]
    parameters: {messages: 100}
    steps:
      - start-consumer
      - publish: {share: 50%}
      - drop-ack
      # A live consumer would send the ack again.
      - kill-consumer
      - restore-network
      - heal
      - start-consumer
      - publish
    expect:
      - require: duplicates
        within: singled-out
        unless: idempotent
        because: The broker never got the ack, so it delivered the message again.
        fix: Make the handler idempotent.
        fixed-by: streams-idempotent

  half-open:
    asks: When the consumer's link goes silent with no close, does it notice and resume?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    parameters: {messages: 300}
    settings: {timeout: 3s, lease: 6s}
    steps:
      - start-consumer
      - publish: {share: 30%}
      - silence-link
      - heal
      - publish
    expect:
      - *lost-on-the-wire
      - *ack-lost-on-the-wire
      - allow: reordered
        within: fault
        when: [redelivers-unacknowledged, redis]
        because: A read that was still armed on the dead link took a message, which was recovered after later ones.

  slow-network:
    asks: Do delay and jitter below every timeout change anything but latency?
    profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
    parameters: {messages: 100, rate: 100}
    steps:
      - start-consumer
      - publish: {count: 10}
      - slow-network: {delay: 20ms, jitter: 10ms}
      - publish
      - settle
      - restore-network
      - heal
