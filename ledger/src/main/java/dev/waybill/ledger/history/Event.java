package dev.waybill.ledger.history;

/**
 * One event of a history. A replay reuses the object, so a visitor copies what it wants to keep.
 */
public final class Event {
  /** The key of a message that has none. */
  public static final int NO_KEY = -1;

  EventKind kind = EventKind.SEND;
  Actor actor = new Actor(0, "", "");
  long timeNanos;
  int id;
  int key = NO_KEY;
  long dueNanos;
  boolean redelivered;

  Event() {}

  public EventKind kind() {
    return kind;
  }

  /** The producer, the consumer with its group, or the fault. */
  public Actor actor() {
    return actor;
  }

  /** When it happened, on the clock of {@link System#nanoTime} in a recorded history. */
  public long timeNanos() {
    return timeNanos;
  }

  /**
   * The message's number. A recorded id from 0 to 2^30 - 1 is its own number; {@link History#label}
   * turns any number back into the id.
   */
  public int id() {
    return id;
  }

  /** The key of a send, or {@link #NO_KEY}. */
  public int key() {
    return key;
  }

  /** When a send should have begun. */
  public long dueNanos() {
    return dueNanos;
  }

  /** Whether the broker marked a received message as delivered before. */
  public boolean redelivered() {
    return redelivered;
  }
}
