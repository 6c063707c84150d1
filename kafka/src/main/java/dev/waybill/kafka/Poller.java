package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.transport.Gap;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Backoff;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * The thread that owns a consumer: it polls into the {@link Holdings} and commits from them.
 *
 * <p>Kafka runs a rebalance inside {@code poll}. On the application's own thread it could not wait
 * for the handlers, and would hand their messages to another member as well.
 */
final class Poller implements Runnable {
  /** How long an ack may wait for its commit while the batch has room. */
  private static final Duration COMMIT_INTERVAL = Duration.ofMillis(10);

  private static final Duration IDLE_POLL = Duration.ofMillis(50);

  private final KafkaConnection kafka;
  private final String topic;
  private final Membership membership;
  private final Consumer<byte[], byte[]> consumer;
  private final Holdings holdings;
  private final Duration timeout;
  private final Silence silence;
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private final Backoff backoff = Backoff.forReconnecting();
  private Deadline nextCommit = Deadline.after(Duration.ZERO);
  private Deadline nextPoll = Deadline.after(Duration.ZERO);

  Poller(
      KafkaConnection kafka,
      String topic,
      Membership membership,
      Holdings holdings,
      Duration timeout) {
    this.kafka = kafka;
    this.topic = topic;
    this.membership = membership;
    this.consumer = membership.consumer();
    this.holdings = holdings;
    this.timeout = timeout;
    this.silence = new Silence(consumer, timeout.multipliedBy(2));
  }

  /** Fails if the last acks could not be committed. */
  CompletableFuture<Void> stopped() {
    return stopped;
  }

  @Override
  public void run() {
    try (membership) {
      consume();
    } catch (RuntimeException | Error e) {
      String doing =
          holdings.isClosed() ? "commit the last acknowledgements of '" : "go on consuming '";
      TransportException failure = kafka.failure(doing + topic + "'", e);
      holdings.failForGood(failure);
      membership.established().completeExceptionally(failure);
      stopped.completeExceptionally(failure);
    }
    stopped.complete(null);
  }

  private void consume() {
    while (!holdings.isClosed()) {
      boolean committed = attempt(this::commitIfDue);
      if (attempt(this::pollIfDue) && committed) {
        backoff.reset();
      }
    }
    commitBeforeClosing();
  }

  private boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (RebalanceInProgressException | CommitFailedException e) {
      // The next poll finishes the rebalance, or tells us that the partitions are lost.
      nextPoll = Deadline.after(Duration.ZERO);
      return true;
    } catch (FencedInstanceIdException e) {
      throw e; // Joining again would only take the name back from its new owner.
    } catch (RuntimeException e) {
      TransportException failure =
          e instanceof TransportException known
              ? known
              : kafka.failure("consume '" + topic + "'", e);
      if (!(e instanceof RetriableException)) {
        membership.established().completeExceptionally(failure);
      }
      holdings.fail(failure);
      holdings.awaitChange(backoff.next());
      return false;
    }
  }

  private void commitIfDue() {
    if (holdings.isFull() || nextCommit.passed()) {
      nextCommit = Deadline.after(COMMIT_INTERVAL);
      membership.commit();
    }
  }

  private void pollIfDue() {
    if (holdings.isClosed()) {
      return;
    }
    if (!prepare()) {
      holdings.awaitChange(IDLE_POLL);
    } else if (!holdings.isFull()) {
      poll(holdings.isEmpty() ? IDLE_POLL : COMMIT_INTERVAL);
      silence.check();
    } else if (nextPoll.passed()) {
      pollPaused();
      silence.excuse();
    } else {
      holdings.awaitChange(IDLE_POLL);
    }
  }

  private boolean prepare() {
    try {
      return membership.prepare();
    } catch (RebalanceInProgressException | CommitFailedException e) {
      return true;
    }
  }

  /** Takes part in the group and reads nothing. */
  private void pollPaused() {
    Set<TopicPartition> reading = new HashSet<>(consumer.assignment());
    reading.removeAll(consumer.paused());
    consumer.pause(reading);
    try {
      poll(Duration.ofMillis(1));
    } finally {
      reading.retainAll(consumer.assignment());
      reading.removeIf(partition -> !membership.isStarted(partition));
      consumer.resume(reading);
    }
  }

  private void poll(Duration wait) {
    nextPoll = Deadline.after(IDLE_POLL);
    try {
      holdings.add(consumer.poll(wait));
    } catch (LogTruncationException e) {
      e.offsetOutOfRangePartitions()
          .forEach(
              (partition, offset) ->
                  resume(partition, offset, e.divergentOffsets().get(partition)));
    } catch (OffsetOutOfRangeException e) {
      e.offsetOutOfRangePartitions()
          .forEach((partition, offset) -> resume(partition, offset, null));
    } catch (NoOffsetForPartitionException e) {
      // Just assigned: the membership gives it a start before the next poll.
    }
  }

  /** Goes on from the first record that we cannot have seen, and says what happened. */
  private void resume(
      TopicPartition partition, long wanted, @Nullable OffsetAndMetadata divergence) {
    long first = requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
    OffsetAndMetadata from = requireNonNullElse(divergence, new OffsetAndMetadata(first));
    Gap gap =
        wanted < first
            ? Gap.of(
                partition.topic(),
                "Kafka deleted offsets "
                    + wanted
                    + " to "
                    + (first - 1)
                    + " of "
                    + partition
                    + " before they were read. Raise the topic's retention, or consume faster.",
                first - wanted)
            : Gap.of(
                partition.topic(),
                partition
                    + " no longer reaches offset "
                    + wanted
                    + " as it was written, as after an unclean leader election. Reading goes on from offset "
                    + from.offset()
                    + ".");
    consumer.seek(partition, from);
    holdings.skip(partition, from, gap);
  }

  /** A commit is refused in the middle of a rebalance, and only polling ends that. */
  private void commitBeforeClosing() {
    Deadline deadline = Deadline.after(timeout);
    while (true) {
      try {
        membership.commit();
        return;
      } catch (RebalanceInProgressException e) {
        if (deadline.passed()) {
          throw e;
        }
        pollPaused();
      }
    }
  }
}
