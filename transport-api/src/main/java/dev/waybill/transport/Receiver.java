package dev.waybill.transport;

import java.time.Duration;
import java.util.List;

/**
 * One consumer's hold on a subscription, for those who want to run their own loop.
 *
 * <p>One thread at a time may use it, not always the same one; only {@link #wakeup} is safe from
 * any. Once it is open the subscription exists on the broker, so what is published later arrives. A
 * delivery is <i>held</i> from its fetch until it is acknowledged, released or revoked.
 *
 * <p>The adapter mends a broken connection, with back-off. Any method may throw {@link
 * TransportException} to tell of one, and the receiver stays usable. Deliveries passed to a call
 * that threw are no longer held: the adapter sends their ack later, or they are delivered again.
 */
public interface Receiver extends AutoCloseable {
  /**
   * Returns what is ready, waiting up to {@code maxWait} if nothing is. It may return empty early.
   *
   * <p>The {@code batch} setting bounds the deliveries that are held or whose ack the broker has
   * not confirmed. Where the broker counts deliveries, a redelivery comes alone, once earlier acks
   * are confirmed, and is counted only as it is handed out.
   */
  Fetched fetch(Duration maxWait);

  /**
   * Marks deliveries as done, in any order. The ack leaves without waiting for another call, but
   * its answer need not be awaited. Deliveries that are not held are ignored. The caller may reuse
   * the list.
   */
  void acknowledge(List<? extends Delivery> deliveries);

  /** Hands deliveries back to be delivered again, where the transport can do that. */
  void release(List<? extends Delivery> deliveries);

  /** Keeps everything that is held for another lease, and returns what was lost to others. */
  List<Delivery> renew();

  /** How often {@link #renew} is due while deliveries are held. Safe from any thread. */
  Duration renewalInterval();

  /** Makes the fetch in progress, or else the next, return soon. It loses nothing. */
  void wakeup();

  /**
   * Stops reading ahead, and returns what the adapter has already taken from the broker and cannot
   * hand back. A graceful stop handles these before it closes.
   */
  default List<Delivery> drain() {
    return List.of();
  }

  /** Awaits the acks, hands back what is held, and leaves the group. A second call does nothing. */
  @Override
  void close();
}
