package dev.waybill.transport.spi;

import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import java.util.Optional;

/**
 * One broker's side of a transport. Safe for many threads. It may also be {@link Inspectable},
 * {@link Rewindable} and {@link Deletable}.
 *
 * <p>It sees topics after {@code topic.NAME=} mapping, and no subscription that its declared
 * guarantees rule out. Its senders and receivers are closed before it is.
 */
public interface Adapter extends AutoCloseable {
  /** Why the broker forbids this name, as a clause. The caller adds the remedy. */
  default Optional<String> topicProblem(String topic) {
    return Optional.empty();
  }

  /** Called once for each topic. */
  Sender sender(String topic);

  /**
   * Subscribes, and returns once the broker knows of it.
   *
   * @throws IllegalArgumentException if the subscription cannot keep its meaning here
   */
  Receiver receiver(Subscription subscription);

  /** Leaves no thread or connection behind. */
  @Override
  void close();
}
