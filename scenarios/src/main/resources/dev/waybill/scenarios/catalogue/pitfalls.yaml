# Clients as tutorials write them. Each is wrong on purpose, and one scenario must show it.
profiles:
  streams-dollar:
    about: Passes $ to every XREAD
    based-on: streams-cursor
    consumer: dev.waybill.scenarios.pitfalls.StreamReaders$Dollar
    parameters: &soon-given-up {drain-timeout: 4s}
    pitfall:
      scenario: subscriber-gone
      shows: lost
      because: $ means "after the newest entry now", so whatever arrives between two reads is skipped.
      fixed-by: streams-cursor
  streams-no-reclaim:
    about: Never reads the pending list
    based-on: streams
    consumer: dev.waybill.scenarios.pitfalls.StreamWorkers$NoReclaim
    parameters: *soon-given-up
    pitfall:
      scenario: crash-takeover
      shows: lost
      because: XREADGROUP > gives only new entries, so a dead worker's pending ones stay with it for good.
      fixed-by: streams
  streams-ack-first:
    about: Acknowledges, then handles
    based-on: streams
    consumer: dev.waybill.scenarios.pitfalls.StreamWorkers$AckFirst
    parameters: *soon-given-up
    pitfall:
      scenario: crash-before-handle
      shows: lost
      because: The entry left the pending list before it was handled, so nothing brings it back after the crash.
      fixed-by: streams
  streams-no-renewal:
    about: Has a claim time shorter than its handler, and never renews
    based-on: streams
    consumer: dev.waybill.scenarios.pitfalls.StreamWorkers$NoRenewal
    pitfall:
      scenario: slow-handler
      shows: duplicates
      because: A slow worker looks dead to XAUTOCLAIM, so a second one handles the same entry at the same time.
      fixed-by: streams
  streams-delete-consumer:
    about: Removes a dead consumer that still has entries pending
    based-on: streams
    consumer: dev.waybill.scenarios.pitfalls.StreamWorkers$DeleteConsumer
    parameters: *soon-given-up
    pitfall:
      scenario: crash-takeover
      shows: lost
      because: XGROUP DELCONSUMER drops the consumer's pending entries, and the group has already read past them.
      fixed-by: streams
  streams-xread-workers:
    about: Two workers try to share work with XREAD
    based-on: streams
    consumer: dev.waybill.scenarios.pitfalls.StreamReaders$OwnCursor
    pitfall:
      scenario: parallel-workers
      shows: duplicates
      because: XREAD has no groups, so every worker gets every entry.
      fixed-by: streams-partitioned
  list-brpoplpush:
    about: RPUSH with BRPOPLPUSH, which both use the right end
    based-on: list
    consumer: dev.waybill.scenarios.pitfalls.SameEndList
    pitfall:
      scenario: subscriber-gone
      shows: reordered
      because: Pushing and popping at the same end makes a stack, so the backlog comes out backwards.
      fixed-by: list
  list-auto-replay:
    about: Publishes with Lettuce's defaults, which resend after a reconnect
    based-on: list
    publisher: dev.waybill.scenarios.pitfalls.ReplayingPublisher
    pitfall:
      scenario: reply-dropped
      shows: duplicates
      because: Lettuce sent the unanswered RPUSH again after reconnecting, and reported two copies as one success.
      fixed-by: list
  pubsub-overlap:
    about: SUBSCRIBE and a PSUBSCRIBE that matches the same channel
    based-on: pubsub
    consumer: dev.waybill.scenarios.pitfalls.OverlappingSubscriber
    pitfall:
      scenario: baseline
      shows: duplicates
      because: Redis sends one copy for the channel and another for the pattern.
      fixed-by: pubsub
  kafka-commit-ahead:
    about: Commits while a pool still works on the records
    based-on: kafka
    consumer: dev.waybill.scenarios.pitfalls.KafkaConsumers$CommitAhead
    parameters: *soon-given-up
    pitfall:
      scenario: crash-before-handle
      shows: lost
      because: The offset was committed when the records reached the pool, so the replacement starts behind them.
      fixed-by: kafka
  kafka-latest:
    about: Leaves auto.offset.reset at latest
    based-on: kafka
    consumer: dev.waybill.scenarios.pitfalls.KafkaConsumers$Latest
    parameters: *soon-given-up
    pitfall:
      scenario: late-subscriber
      shows: lost
      because: A new group starts at the end of the log, and skips all that came before it joined.
      fixed-by: kafka
  kafka-no-idempotence:
    about: Sets acks=1, which silently turns idempotence off
    based-on: kafka
    publisher: dev.waybill.scenarios.pitfalls.LeaderOnlyPublisher
    pitfall:
      scenario: reply-dropped
      shows: duplicates
      because: The producer retried the unanswered request, and without idempotence the broker stored it twice.
      fixed-by: kafka
