package dev.waybill.transport;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * The deliveries that a handler loop holds, and the only way to its receiver.
 *
 * <p>Handlers never hold the receiver's lock, so acks and renewals can go out while one runs. Each
 * fetched delivery leaves through {@link #finished} or {@link #dropped}.
 */
final class Holdings {
  private final Receiver receiver;
  private final Listener listener;
  private final ReentrantLock receiverLock = new ReentrantLock(true);
  private final AtomicInteger pending = new AtomicInteger();
  private final Set<Delivery> revoked =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
  private volatile boolean anyRevoked;

  // Guarded by this.
  private List<Delivery> finished = new ArrayList<>();

  // Guarded by receiverLock.
  private long renewedNanos = System.nanoTime();
  private boolean closed;

  Holdings(Receiver receiver, Listener listener) {
    this.receiver = receiver;
    this.listener = listener;
  }

  int pending() {
    return pending.get();
  }

  Duration renewalInterval() {
    return receiver.renewalInterval();
  }

  void wakeup() {
    receiver.wakeup();
  }

  List<Delivery> fetch(Duration maxWait) {
    return take(() -> receiver.fetch(maxWait));
  }

  List<Delivery> drain() {
    return take(() -> Fetched.of(receiver.drain()));
  }

  boolean isRevoked(Delivery delivery) {
    return anyRevoked && revoked.contains(delivery);
  }

  /** It is to be acknowledged. */
  synchronized void finished(Delivery delivery) {
    finished.add(delivery);
  }

  /** It is not to be acknowledged. Unless it was revoked, closing the receiver hands it back. */
  void dropped(Delivery delivery) {
    revoked.remove(delivery);
    pending.decrementAndGet();
  }

  void acknowledgeFinished() {
    withReceiver(
        () -> {
          List<Delivery> done = takeFinished();
          int count = done.size();
          try {
            if (anyRevoked) {
              done.removeIf(revoked::remove);
            }
            if (!done.isEmpty()) {
              receiver.acknowledge(done);
              listener.acknowledged(done);
            }
          } finally {
            pending.addAndGet(-count);
          }
        });
  }

  void renewIfDue(long now) {
    withReceiver(
        () -> {
          long interval = renewalInterval().toNanos();
          // Even with none pending: the adapter may hold what it has read ahead.
          if (now - renewedNanos >= interval) {
            // If this one fails, the next comes soon, though not in a tight loop.
            renewedNanos = now - interval + interval / 4;
            revoke(receiver.renew());
            renewedNanos = now;
          }
        });
  }

  void close() {
    acknowledgeFinished();
    withReceiver(
        () -> {
          closed = true;
          receiver.close();
        });
  }

  private List<Delivery> take(Supplier<Fetched> source) {
    Fetched fetched;
    receiverLock.lock();
    try {
      fetched = closed ? Fetched.NOTHING : source.get();
      if (pending.getAndAdd(fetched.deliveries().size()) == 0) {
        anyRevoked = false;
        revoked.clear();
      }
      revoke(fetched.revoked());
    } finally {
      receiverLock.unlock();
    }
    fetched.gaps().forEach(listener::gap);
    if (!fetched.deliveries().isEmpty()) {
      listener.fetched(fetched.deliveries());
    }
    return fetched.deliveries();
  }

  private synchronized List<Delivery> takeFinished() {
    List<Delivery> taken = finished;
    finished = new ArrayList<>(taken.size());
    return taken;
  }

  private void revoke(List<Delivery> lost) {
    if (!lost.isEmpty()) {
      revoked.addAll(lost);
      anyRevoked = true;
      listener.revoked(lost);
    }
  }

  private void withReceiver(Runnable call) {
    receiverLock.lock();
    try {
      if (!closed) {
        call.run();
      }
    } catch (RuntimeException e) {
      listener.error(e);
    } finally {
      receiverLock.unlock();
    }
  }
}
