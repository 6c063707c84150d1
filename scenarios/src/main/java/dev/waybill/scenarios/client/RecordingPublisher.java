package dev.waybill.scenarios.client;

import static java.util.Objects.requireNonNull;

import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.ledger.history.ProducerLog;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Receipt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Publishes numbered messages, and records each send and its outcome. */
public final class RecordingPublisher implements AutoCloseable {
  /** Hears each outcome once it is recorded. */
  public interface Outcomes {
    void confirmed(long id, Receipt receipt);

    void failed(long id, PublishException.Outcome outcome, String why);
  }

  private final Site site;
  private final Payloads payloads;
  private final ProducerLog log;
  private final Outcomes outcomes;
  private final Function<Message, CompletableFuture<?>> publish;
  private final AtomicLong inFlight = new AtomicLong();
  private volatile @Nullable RuntimeException recordingFailure;

  public RecordingPublisher(PublisherSpec spec, HistoryWriter history, Outcomes outcomes) {
    this.site = new Site(spec.place());
    this.payloads = spec.payloads();
    this.log = history.producer(site.name());
    this.outcomes = outcomes;
    String own = spec.clients().publisher();
    try {
      this.publish =
          own == null
              ? site.transport().publisher(site.topic())::publish
              : Instances.of(PublisherUnderTest.class, own).create(site);
    } catch (RuntimeException e) {
      site.close();
      throw e;
    }
  }

  /** Starts a publish that was due at this {@link System#nanoTime}. */
  public void send(long id, long dueNanos) {
    Message message = payloads.message(id);
    log.send(id, payloads.keyOf(id), dueNanos);
    inFlight.incrementAndGet();
    CompletableFuture<?> outcome;
    try {
      outcome = publish.apply(message);
    } catch (RuntimeException e) {
      outcome = CompletableFuture.failedFuture(e);
    }
    var unused = outcome.whenComplete((result, failure) -> end(id, result, failure));
  }

  /** Publishes whose outcome is not yet recorded. It throws if one could not be. */
  public long inFlight() {
    long count = inFlight.get();
    RuntimeException failure = recordingFailure;
    if (failure != null) {
      throw failure;
    }
    return count;
  }

  private void end(long id, @Nullable Object result, @Nullable Throwable failure) {
    try {
      if (failure == null) {
        log.confirmed(id);
        outcomes.confirmed(id, result instanceof Receipt receipt ? receipt : Receipt.PLAIN);
      } else {
        fail(
            id,
            failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure);
      }
    } catch (RuntimeException e) {
      recordingFailure = e;
    }
    inFlight.decrementAndGet();
  }

  private void fail(long id, Throwable cause) {
    PublishException.Outcome outcome =
        cause instanceof PublishException refusal
            ? refusal.outcome()
            : PublishException.Outcome.UNKNOWN;
    if (outcome == PublishException.Outcome.REJECTED) {
      log.rejected(id);
    } else {
      log.unknown(id);
    }
    outcomes.failed(id, outcome, String.valueOf(cause.getMessage()));
  }

  @Override
  public void close() {
    try {
      site.close();
    } catch (PublishException alreadyRecorded) {
      // Closing reports failed publishes once more, and the history has each of them.
    }
  }
}
