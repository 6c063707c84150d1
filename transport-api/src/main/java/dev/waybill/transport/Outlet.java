package dev.waybill.transport;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.PublishException.Outcome;
import dev.waybill.transport.Window.Failures;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.Sizes;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One topic's sender and window, shared by all its publishers.
 *
 * <p>Each publisher hears of every failure on the topic that was unreported when it was made. So
 * one caller's flush cannot hide a failure from another.
 */
final class Outlet {
  private final String topic;
  private final Sender sender;
  private final Window window;
  private volatile Failures reported;

  Outlet(String topic, Sender sender, Window window) {
    this.topic = topic;
    this.sender = sender;
    this.window = window;
    this.reported = window.failures();
  }

  Publisher publisher(long maxMessageSize) {
    return new WindowedPublisher(maxMessageSize);
  }

  void close() {
    window.close();
    try (sender) {
      publisher(0).flush();
    }
  }

  private CompletableFuture<Receipt> reject(String why, @Nullable Throwable cause) {
    PublishException failure = new PublishException(Outcome.REJECTED, why, cause);
    window.failed(failure);
    return CompletableFuture.failedFuture(failure);
  }

  private final class WindowedPublisher implements Publisher {
    private final long maxMessageSize;
    private Failures seen = reported;
    private volatile boolean closed;

    WindowedPublisher(long maxMessageSize) {
      this.maxMessageSize = maxMessageSize;
    }

    @Override
    public CompletableFuture<Receipt> publish(Message message) {
      if (closed) {
        throw new IllegalStateException("This publisher to '" + topic + "' is closed.");
      }
      long size = message.size();
      if (size > maxMessageSize) {
        return reject(
            "A message of "
                + size
                + " bytes is larger than max-message-size="
                + Sizes.format(maxMessageSize)
                + ". Raise that setting, or send less.",
            null);
      }
      PendingPublish publish;
      try {
        publish = new PendingPublish(message, window.admit(size));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return reject(
            "The thread was interrupted while the window of '" + topic + "' was full.", e);
      }
      try {
        sender.send(publish);
      } catch (RuntimeException e) {
        publish.unknown(
            "The adapter failed while sending to '" + topic + "': " + e.getMessage(), e);
      }
      return publish;
    }

    @Override
    public void flush() {
      try {
        window.awaitOutcomes();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new PublishException(
            Outcome.UNKNOWN,
            "The thread was interrupted while publishes to '" + topic + "' awaited an answer.",
            e);
      }
      reportFailures();
    }

    @Override
    public void close() {
      closed = true;
      flush();
    }

    private synchronized void reportFailures() {
      Failures now = window.failures();
      long rejected = now.rejected() - seen.rejected();
      long unknown = now.unknown() - seen.unknown();
      seen = now;
      reported = now;
      if (rejected + unknown > 0) {
        PublishException last = requireNonNull(now.last());
        throw new PublishException(
            unknown > 0 ? Outcome.UNKNOWN : Outcome.REJECTED,
            "Publishing to '"
                + topic
                + "' failed ("
                + rejected
                + " rejected, "
                + unknown
                + " unknown). "
                + last.getMessage(),
            last);
      }
    }
  }
}
