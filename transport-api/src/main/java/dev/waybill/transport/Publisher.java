package dev.waybill.transport;

import java.util.concurrent.CompletableFuture;

/** Publishes to one topic, pipelined and in call order. Safe for many threads. */
public interface Publisher extends AutoCloseable {
  /**
   * Starts a publish, first waiting while the window is full.
   *
   * <p>The future fails with {@link PublishException}. It completes on the adapter's I/O thread, so
   * a callback that blocks or publishes belongs in one of the future's {@code Async} methods.
   */
  CompletableFuture<Receipt> publish(Message message);

  /**
   * Waits for the outcome of every publish begun before this call.
   *
   * @throws PublishException if any failed since the last flush, even if its future was examined
   */
  void flush();

  /** Flushes, and refuses further publishes. */
  @Override
  void close();
}
