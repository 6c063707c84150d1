package dev.waybill.transport;

import java.util.Map;

/**
 * An open connection to a broker. Safe for many threads.
 *
 * <p>What the transport cannot do is refused with {@link IllegalArgumentException}; trouble with
 * the server is a {@link TransportException}.
 */
public interface Transport extends AutoCloseable {
  /** A publisher to this topic. It is cheap, and closing it is optional. */
  Publisher publisher(String topic);

  /** Runs a handler as a member of a group. */
  default Subscriber subscribe(String topic, String group, Handler handler) {
    return subscribe(Subscription.shared(topic, group), handler);
  }

  default Subscriber subscribe(Subscription subscription, Handler handler) {
    return subscribe(subscription, handler, Listener.LOGGING);
  }

  /** Starts a handler loop on threads of its own, and returns once the subscription exists. */
  Subscriber subscribe(Subscription subscription, Handler handler, Listener listener);

  /** Opens a subscription for a caller who fetches, acknowledges and renews by itself. */
  Receiver receiver(Subscription subscription);

  Guarantees guarantees();

  /** Looks at a topic, and changes nothing. */
  Inspection inspect(String topic);

  /** Moves a group, or creates it there. Stop its members first. Needs {@link Guarantee#REPLAY}. */
  void rewind(String topic, String group, RewindTarget target);

  /**
   * Removes a topic for good, with its messages and groups. Stop its publishers and consumers
   * first.
   */
  void delete(String topic);

  /** The settings in effect, by name, with secrets hidden. */
  Map<String, String> settings();

  /**
   * Stops subscribers gracefully, flushes publishers, and closes receivers and connections.
   *
   * @throws PublishException once all is closed, if a publish failed and no flush has reported it
   */
  @Override
  void close();
}
