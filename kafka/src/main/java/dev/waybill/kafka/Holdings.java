package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;

import dev.waybill.kafka.KafkaDelivery.State;
import dev.waybill.kafka.PartitionQueue.Progress;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Gap;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What a receiver has read and not yet committed: the one place where the application's thread and
 * the {@link Poller} meet. It does no I/O.
 */
final class Holdings {
  private final int batch;
  private final Map<TopicPartition, PartitionQueue> queues = new HashMap<>();
  private final Set<PartitionQueue> leaving = new HashSet<>();
  private final ReadAhead ready = new ReadAhead();
  private final List<Gap> gaps = new ArrayList<>();
  private final List<Delivery> revoked = new ArrayList<>();

  /** Handed out, with no confirmed commit: what a crash would repeat. Never above the batch. */
  private int unconfirmed;

  /** Until when the partitions are surely ours. After it, another member may be handling them. */
  private Deadline ownedUntil = Deadline.after(Duration.ZERO);

  private boolean anyReleased;
  private @Nullable TransportException failure;
  private boolean failedForGood;
  private boolean woken;
  private boolean changed;
  private boolean fetching;
  private boolean closed;
  private long heardNanos = System.nanoTime();

  Holdings(int batch) {
    this.batch = batch;
  }

  int batch() {
    return batch;
  }

  // The application's side.

  synchronized Fetched fetch(Deadline deadline) {
    fetching = true;
    try {
      List<Delivery> deliveries = handOut();
      while (deliveries.isEmpty() && gaps.isEmpty() && revoked.isEmpty() && !woken && !closed) {
        if (failure != null) {
          TransportException thrown = failure;
          failure = failedForGood ? thrown : null;
          throw thrown;
        }
        if (!pause(deadline)) {
          break;
        }
        deliveries = handOut();
      }
      return new Fetched(deliveries, takeAll(gaps), takeAll(revoked));
    } finally {
      woken = false;
      fetching = false;
      heardNanos = System.nanoTime();
    }
  }

  synchronized void acknowledge(List<? extends Delivery> deliveries) {
    settle(deliveries, held -> held.state = State.ACKNOWLEDGED);
  }

  synchronized void release(List<? extends Delivery> deliveries) {
    settle(deliveries, KafkaDelivery::release);
    anyReleased = true;
  }

  synchronized List<Delivery> renew() {
    heardNanos = System.nanoTime();
    return takeAll(revoked);
  }

  synchronized void wakeup() {
    woken = true;
    notifyAll();
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  // The poller's side.

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized boolean isSurelyOwned() {
    return !ownedUntil.passed();
  }

  synchronized boolean isSilentFor(Duration lease) {
    return !fetching && System.nanoTime() - heardNanos > lease.toNanos();
  }

  synchronized boolean isEmpty() {
    return unconfirmed + ready.count() == 0;
  }

  /** Whether some record that was read cannot be handed out before a commit or a fetch. */
  synchronized boolean isFull() {
    return unconfirmed + ready.count() > batch || ready.isTooLarge();
  }

  /** Waits until the application has acknowledged, released, closed, or fetched a large backlog. */
  synchronized void awaitChange(Duration most) {
    Deadline deadline = Deadline.after(most);
    boolean waiting = true;
    while (waiting && !changed && !closed) {
      waiting = pause(deadline);
    }
    changed = false;
  }

  synchronized void assign(Collection<TopicPartition> partitions) {
    partitions.forEach(partition -> queues.computeIfAbsent(partition, PartitionQueue::new));
  }

  synchronized void start(TopicPartition partition, OffsetAndMetadata commit, long end) {
    queue(partition).start(commit, end);
  }

  synchronized void add(ConsumerRecords<byte[], byte[]> records) {
    for (TopicPartition partition : records.partitions()) {
      PartitionQueue queue = queue(partition);
      for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
        ready.add(queue.add(record));
      }
    }
    records.nextOffsets().forEach((partition, next) -> queue(partition).readTo(next));
    if (!records.isEmpty()) {
      notifyAll();
    }
  }

  synchronized void skip(Jump jump) {
    queue(jump.partition()).readTo(jump.to());
    gaps.add(jump.gap());
    notifyAll();
  }

  synchronized void fail(TransportException cause) {
    failure = cause;
    notifyAll();
  }

  /** Revokes everything, and makes every later fetch throw. */
  synchronized void failForGood(TransportException cause) {
    drop(List.copyOf(queues.keySet()));
    failedForGood = true;
    fail(cause);
  }

  /** The commits that are due, or with {@code all} one for every partition. */
  synchronized List<Progress> progress(boolean all) {
    return progressOf(queues.values().stream(), all).toList();
  }

  /** The last commits of partitions that are being given up. */
  synchronized Map<TopicPartition, OffsetAndMetadata> lastCommits(
      Collection<TopicPartition> partitions) {
    return progressOf(queuesOf(partitions), true)
        .collect(toMap(last -> last.queue().partition, Progress::lastCommit));
  }

  synchronized void confirm(List<Progress> confirmed, Deadline ownedUntil) {
    this.ownedUntil = ownedUntil;
    for (Progress progress : confirmed) {
      progress.queue().confirm(progress);
      unconfirmed -= progress.records();
    }
    notifyAll();
  }

  /** Hands out nothing more from these partitions. */
  synchronized void beginLeaving(Collection<TopicPartition> partitions) {
    queuesOf(partitions).forEach(leaving::add);
    ready.forget(leaving);
  }

  synchronized boolean holdsAnyLeaving() {
    return leaving.stream().anyMatch(PartitionQueue::holdsAny);
  }

  /** Forgets these partitions. What the application still holds of them is revoked. */
  synchronized void drop(Collection<TopicPartition> partitions) {
    beginLeaving(partitions);
    for (PartitionQueue queue : leaving) {
      unconfirmed -= queue.drop(revoked);
      queues.remove(queue.partition);
    }
    leaving.clear();
    notifyAll();
  }

  private Stream<Progress> progressOf(Stream<PartitionQueue> some, boolean always) {
    // A commit that passed a gap before the application heard of it would hide the loss for good.
    return some.map(queue -> queue.progress(always, gaps.isEmpty())).filter(Objects::nonNull);
  }

  private List<Delivery> handOut() {
    if (closed || !isSurelyOwned()) {
      return List.of();
    }
    int room = Math.min(batch - unconfirmed, ready.count());
    List<Delivery> deliveries = new ArrayList<>(room);
    if (anyReleased) {
      anyReleased = false;
      queues.values().stream()
          .filter(queue -> !leaving.contains(queue))
          .flatMap(PartitionQueue::released)
          .forEach(
              delivery -> {
                delivery.state = State.HELD;
                deliveries.add(delivery);
              });
    }
    if (room > 0 && ready.isTooLarge()) {
      signalChange();
    }
    for (int i = 0; i < room; i++) {
      KafkaDelivery delivery = ready.take();
      delivery.state = State.HELD;
      deliveries.add(delivery);
    }
    unconfirmed += room;
    return deliveries;
  }

  private void settle(List<? extends Delivery> deliveries, Consumer<KafkaDelivery> outcome) {
    for (Delivery delivery : deliveries) {
      if (delivery instanceof KafkaDelivery ours && ours.state == State.HELD) {
        outcome.accept(ours);
      }
    }
    heardNanos = System.nanoTime();
    signalChange();
  }

  private void signalChange() {
    changed = true;
    notifyAll();
  }

  private PartitionQueue queue(TopicPartition partition) {
    return requireNonNull(queues.get(partition));
  }

  private Stream<PartitionQueue> queuesOf(Collection<TopicPartition> partitions) {
    return partitions.stream().map(queues::get).filter(Objects::nonNull);
  }

  /** Waits for a signal. False once the deadline has passed or the thread is interrupted. */
  private boolean pause(Deadline deadline) {
    try {
      NANOSECONDS.timedWait(this, deadline.nanosLeft());
      return !deadline.passed();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static <T> List<T> takeAll(List<T> items) {
    List<T> taken = List.copyOf(items);
    items.clear();
    return taken;
  }
}
