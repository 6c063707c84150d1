package dev.waybill.transport;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A message as one consumer received it, with what the broker knows about it.
 *
 * <p>Adapters implement this, so that it can carry their ack token. Give a receiver back the very
 * objects that it handed out. Every method is safe to call from any thread.
 */
public interface Delivery {
  Message message();

  /** The topic it came from; under a pattern, the one that matched. */
  String topic();

  /**
   * Where it is in the topic, as text that {@link Subscription#after} and {@link RewindTarget}
   * accept if the transport has {@link Guarantee#REPLAY}. Otherwise only a label, or empty.
   */
  String position();

  /** When the broker stored it. */
  default Optional<Instant> time() {
    return Optional.empty();
  }

  /** How often the broker has handed it to this group, counting this time. */
  default OptionalInt deliveryCount() {
    return OptionalInt.empty();
  }

  /** Whether the adapter knows that it may have been handed out before. False is no proof. */
  default boolean redelivered() {
    return deliveryCount().orElse(1) > 1;
  }
}
