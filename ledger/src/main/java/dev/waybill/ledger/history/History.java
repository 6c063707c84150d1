package dev.waybill.ledger.history;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/** Events that can be visited in order, any number of times, by one thread at a time. */
public interface History {
  /** Visits the events of these kinds in time order. */
  void replay(Set<EventKind> kinds, Consumer<Event> visitor);

  /** Visits every event in time order. */
  default void replay(Consumer<Event> visitor) {
    replay(EnumSet.allOf(EventKind.class), visitor);
  }

  /** The id, as it was written, of the message with this {@link Event#id number}. */
  String label(int id);
}
