package dev.waybill.transport.spi;

/** Sends to one topic. The window, the size limit and flushing are the caller's work. */
public interface Sender extends AutoCloseable {
  /**
   * Starts a publish, from any thread, without waiting for the network.
   *
   * <p>Messages are stored in call order. A lone message leaves at once: no flush will follow.
   * Every publish is given an outcome in bounded time, and is never stored twice by a resend.
   */
  void send(PendingPublish publish);

  /** Gives every publish still in flight an outcome. */
  @Override
  void close();
}
