package dev.waybill.scenarios.model;

/**
 * Something that holds for a cell: a guarantee that its transport declares, or a property of its
 * broker or client. Steps and expectations depend on traits, never on a transport's name.
 */
public enum Trait {
  KEPT_WHILE_AWAY("it stores nothing"),
  REDELIVERS_UNACKNOWLEDGED("it does not deliver unacknowledged messages again"),
  KEY_ORDER("it does not keep a key's order"),
  KEYLESS_ORDER("it does not keep the order of messages with no key"),
  KEY_ORDER_ACROSS_WORKERS("it does not keep a key's order across workers"),
  SHARED("it has no groups"),
  MULTIPLE_GROUPS("it has one group at most"),
  BROADCAST("it has no broadcast subscriptions"),
  REPLAY("it cannot read a message again"),
  DELIVERY_COUNT("its broker does not count deliveries"),
  NO_CAP("it has a cap"),
  REPLICATED("it confirms before replicas have the message"),
  /** One consumer gets this cell's messages in order, whether or not they have keys. */
  ORDERED("it does not keep order"),
  /** Two consumers get messages at the same time, where some transports keep one on standby. */
  PARALLEL_CONSUMERS("only one of its consumers is active at a time"),
  /** Any member of a group gets any key, so that one can be made to overtake another. */
  WORKERS_SHARE_KEYS("each of its keys belongs to one worker"),
  /** A consumer takes the next message only when it has finished the last. */
  ONE_AT_A_TIME("it fetches ahead"),
  /**
   * Its producer sends an unanswered publish again, and the broker cannot tell that it is the same.
   */
  RESENDS_BLINDLY("it stores no publish twice"),
  DEAD_LETTERS("max-deliveries is not set"),
  IDEMPOTENT("its handler is not idempotent"),
  /** Its handler is the harness's plain one, so a message that comes again is handled again. */
  HANDLES_REPEATS("its handler may drop what it has already handled"),
  /** The profile itself sets a cap, whatever the scenario does. */
  OWN_CAP("it has no cap of its own"),
  CAPPABLE("the harness knows no way to cap it"),
  /** The harness's own handler runs, so it can be made to fail and be watched. */
  HARNESS_CLIENT("the harness cannot steer the consumer under test that far"),
  REDIS("it does not run on Redis"),
  KAFKA("it does not run on Kafka"),
  SNAPSHOTS("its broker takes no snapshots"),
  /** The broker writes each message to a file, though it may not sync it. */
  WRITES_LOG("its broker writes no log"),
  /** The message reaches the operating system before the publish is confirmed. */
  WRITES_BEFORE_CONFIRMING("its broker may confirm before it writes"),
  SYNCS_BEFORE_CONFIRMING("its broker may confirm before it syncs"),
  NEVER_SYNCS("its broker syncs its log");

  private final String lack;

  Trait(String lack) {
    this.lack = lack;
  }

  /** A clause that says why a cell without this trait does not apply. */
  public String lack() {
    return lack;
  }
}
