package dev.waybill.transport;

import java.util.OptionalLong;

/** A running handler loop. */
public interface Subscriber extends AutoCloseable {
  /** Messages that the group has yet to be given. It asks the broker, which may not know. */
  OptionalLong lag();

  /** Messages that this subscriber has fetched and not yet acknowledged. */
  int pending();

  /**
   * Stops gracefully: running handlers finish, what was handled is acknowledged, and the rest is
   * handed back, or handled first if the transport cannot take it back. From within a handler or a
   * listener it starts the stop and does not wait.
   */
  @Override
  void close();
}
