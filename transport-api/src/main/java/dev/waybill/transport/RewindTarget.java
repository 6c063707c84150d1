package dev.waybill.transport;

import java.time.Instant;

/** The first message that a group gets after a rewind. */
public sealed interface RewindTarget {
  /** The oldest that is still stored. */
  record Oldest() implements RewindTarget {}

  /** The one at this {@link Delivery#position}. */
  record Position(String position) implements RewindTarget {}

  /** The first that was stored at or after this time. */
  record Time(Instant time) implements RewindTarget {}

  static RewindTarget oldest() {
    return new Oldest();
  }

  static RewindTarget position(String position) {
    return new Position(position);
  }

  static RewindTarget time(Instant time) {
    return new Time(time);
  }
}
