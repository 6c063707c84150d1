package dev.waybill.redis.common.adapter;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.TransportException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A receiver over one feed for each key that it reads. The feeds take turns and share the batch.
 */
final class FeedReceiver implements Receiver {
  private final List<Feed<?>> feeds;
  private final int batch;
  private final Duration lease;
  private final Semaphore doorbell = new Semaphore(0);
  private final AtomicBoolean wokenUp = new AtomicBoolean();
  private final List<Delivery> revoked = new ArrayList<>();
  private int turn;
  private boolean closed;

  private FeedReceiver(List<? extends Feed<?>> feeds, int batch, Duration lease) {
    this.feeds = List.copyOf(feeds);
    this.batch = batch;
    this.lease = lease;
    feeds.forEach(feed -> feed.ringWith(doorbell::release));
  }

  static FeedReceiver open(List<? extends Feed<?>> feeds, int batch, Duration lease) {
    FeedReceiver receiver = new FeedReceiver(feeds, batch, lease);
    try {
      receiver.awaitJoins();
      return receiver;
    } catch (RuntimeException e) {
      feeds.forEach(Feed::hangUp);
      throw e;
    }
  }

  @Override
  public Fetched fetch(Duration maxWait) {
    requireOpen();
    long startNanos = System.nanoTime();
    long waitNanos = NANOSECONDS.convert(maxWait);
    while (true) {
      long nowNanos = System.nanoTime();
      doorbell.drainPermits();
      // Before handing anything out, or one busy feed would keep another from reconnecting.
      tend();
      Fetched fetched = takeInTurn();
      if (fetched != null) {
        return fetched;
      }
      int share = Math.max(1, batch / feeds.size());
      feeds.forEach(feed -> feed.advance(share - feed.inbox.held()));
      feeds.forEach(Feed::throwFailure);
      long leftNanos = waitNanos - (System.nanoTime() - startNanos);
      if (wokenUp.getAndSet(false) || leftNanos <= 0 || !awaitDoorbell(leftNanos, nowNanos)) {
        return Fetched.NOTHING;
      }
    }
  }

  @Override
  public void acknowledge(List<? extends Delivery> deliveries) {
    requireOpen();
    feeds.forEach(feed -> feed.acknowledgeHeld(deliveries));
  }

  @Override
  public void release(List<? extends Delivery> deliveries) {
    requireOpen();
    feeds.forEach(feed -> feed.releaseHeld(deliveries));
  }

  @Override
  public List<Delivery> renew() {
    requireOpen();
    // Kept in a field, so that one feed's failure does not swallow another's news.
    onEach(feed -> revoked.addAll(feed.renewHeld()));
    List<Delivery> lost = List.copyOf(revoked);
    revoked.clear();
    return lost;
  }

  @Override
  public Duration renewalInterval() {
    return lease.dividedBy(3);
  }

  @Override
  public void wakeup() {
    wokenUp.set(true);
    doorbell.release();
  }

  @Override
  public List<Delivery> drain() {
    List<Delivery> remaining = new ArrayList<>();
    for (Feed<?> feed : feeds) {
      if (!closed && feed.stopReading()) {
        remaining.addAll(feed.inbox.takeRemaining());
      }
    }
    return remaining;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    onEach(
        feed -> {
          try {
            feed.stop();
          } finally {
            feed.hangUp();
            logUntoldGaps(feed);
          }
        });
  }

  /** Takes in replies and mends connections, and reads nothing new. */
  private void tend() {
    for (Feed<?> feed : feeds) {
      feed.collect();
      feed.advance(0);
    }
    feeds.forEach(Feed::throwFailure);
  }

  /** Gives every feed its turn, even after one has failed, and then throws the first failure. */
  private void onEach(Consumer<Feed<?>> action) {
    TransportException failure = null;
    for (Feed<?> feed : feeds) {
      try {
        action.accept(feed);
      } catch (TransportException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void awaitJoins() {
    while (true) {
      long nowNanos = System.nanoTime();
      doorbell.drainPermits();
      tend();
      if (feeds.stream().allMatch(Feed::hasJoinedBefore)) {
        return;
      }
      if (!awaitDoorbell(Long.MAX_VALUE, nowNanos)) {
        throw new TransportException("Interrupted while subscribing.");
      }
    }
  }

  private @Nullable Fetched takeInTurn() {
    int room = batch;
    for (Feed<?> feed : feeds) {
      room -= feed.unconfirmed();
    }
    for (int i = 0; i < feeds.size(); i++) {
      turn = (turn + 1) % feeds.size();
      Fetched fetched = feeds.get(turn).inbox.take(room);
      if (fetched != null) {
        return fetched;
      }
    }
    return null;
  }

  /** Returns false if the thread was interrupted. */
  private boolean awaitDoorbell(long atMostNanos, long lastLookNanos) {
    long nanos = atMostNanos;
    for (Feed<?> feed : feeds) {
      nanos = Math.min(nanos, feed.nanosUntilDue(lastLookNanos));
    }
    try {
      var unused = doorbell.tryAcquire(nanos, NANOSECONDS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Redis tells of a gap only once, and no fetch will follow to pass it on. */
  private static void logUntoldGaps(Feed<?> feed) {
    feed.inbox
        .untoldGaps()
        .forEach(gap -> System.getLogger(Receiver.class.getName()).log(Level.WARNING, gap));
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The receiver is closed.");
    }
  }
}
