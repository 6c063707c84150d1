package dev.waybill.transport;

import java.lang.System.Logger.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Observes a handler loop, for metrics and alerts. By default trouble goes to {@link
 * System.Logger}.
 *
 * <p>Calls come from the loop's threads, possibly at once, and hold the loop up while they last.
 * Lists are valid only during the call.
 */
public interface Listener {
  /** Logs trouble and nothing else. */
  Listener LOGGING = new Listener() {};

  /** These arrived, and none has been started. */
  default void fetched(List<Delivery> deliveries) {}

  /** The handler returned, and the ack has not been sent. */
  default void handled(Delivery delivery) {}

  /** The ack was passed to the adapter. The broker may not have confirmed it yet. */
  default void acknowledged(List<Delivery> deliveries) {}

  /** One attempt threw or ran out of time. */
  default void failed(Delivery delivery, Throwable cause) {
    log("The handler failed on " + describe(delivery) + ".", cause);
  }

  /** The dead letter's publish is confirmed, and the original's ack has not been sent. */
  default void deadLettered(Delivery delivery) {
    log("Gave up on " + describe(delivery) + ", which is now a dead letter.", null);
  }

  default void gap(Gap gap) {
    log(gap.describe(), null);
  }

  /** These now belong to another member. Those not yet started will not be. */
  default void revoked(List<Delivery> deliveries) {}

  /** The transport or a listener failed. The loop carries on. */
  default void error(Throwable cause) {
    log("A subscriber met an error and carries on.", cause);
  }

  private static String describe(Delivery delivery) {
    String position = delivery.position();
    return (position.isEmpty() ? "a message" : "message " + position)
        + " of '"
        + delivery.topic()
        + "'";
  }

  private static void log(String text, @Nullable Throwable cause) {
    System.getLogger("dev.waybill.transport").log(Level.WARNING, text, cause);
  }
}
