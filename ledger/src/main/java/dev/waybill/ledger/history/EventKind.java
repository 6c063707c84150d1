package dev.waybill.ledger.history;

import java.util.Locale;
import java.util.Set;

/** The events of a history. The order is part of the native format: add only at the end. */
public enum EventKind {
  SEND,
  CONFIRMED,
  REJECTED,
  UNKNOWN,
  SUBSCRIBED,
  RECEIVED,
  HANDLED,
  ACKED,
  DEAD_LETTERED,
  FAULT,
  HEAL;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  /** The event's name in JSON Lines. */
  public String label() {
    return label;
  }

  /** Whether this is a send or its outcome. */
  public boolean byProducer() {
    return compareTo(UNKNOWN) <= 0;
  }

  /** Whether this is the beginning or end of a fault. */
  public boolean byFault() {
    return this == FAULT || this == HEAL;
  }

  /** Whether this event belongs to a group. */
  public boolean byConsumer() {
    return !byProducer() && !byFault();
  }

  /** Whether this event is about one message. */
  public boolean hasId() {
    return this != SUBSCRIBED && !byFault();
  }

  @SuppressWarnings("EnumOrdinal") // The native format is defined by them, and a test pins it.
  int code() {
    return ordinal();
  }

  int bit() {
    return 1 << code();
  }

  static int bits(Set<EventKind> kinds) {
    return kinds.stream().mapToInt(EventKind::bit).sum();
  }
}
