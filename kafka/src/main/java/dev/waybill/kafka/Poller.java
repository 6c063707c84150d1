package dev.waybill.kafka;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Backoff;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;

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
    } catch (RuntimeException e) {
      if (membership.isEndedBy(e)) {
        throw e;
      }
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
    } catch (OffsetOutOfRangeException e) {
      for (Jump jump : Jump.after(e, consumer)) {
        consumer.seek(jump.partition(), jump.to());
        holdings.skip(jump);
      }
    } catch (NoOffsetForPartitionException e) {
      // Just assigned: the membership gives it a start before the next poll.
    }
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
