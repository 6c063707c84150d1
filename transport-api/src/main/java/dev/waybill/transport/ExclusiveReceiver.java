package dev.waybill.transport;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lets a closing transport end a receiver that its owner's thread may still be using. */
final class ExclusiveReceiver implements Receiver {
  private final Receiver receiver;
  private final Consumer<Receiver> onClose;
  private final ReentrantLock lock = new ReentrantLock();
  private final AtomicBoolean closed = new AtomicBoolean();

  ExclusiveReceiver(Receiver receiver, Consumer<Receiver> onClose) {
    this.receiver = receiver;
    this.onClose = onClose;
  }

  @Override
  public Fetched fetch(Duration maxWait) {
    return whileOpen(() -> receiver.fetch(maxWait));
  }

  @Override
  public void acknowledge(List<? extends Delivery> deliveries) {
    settle(deliveries, receiver::acknowledge);
  }

  @Override
  public void release(List<? extends Delivery> deliveries) {
    settle(deliveries, receiver::release);
  }

  @Override
  public List<Delivery> renew() {
    return whileOpen(receiver::renew);
  }

  @Override
  public Duration renewalInterval() {
    return receiver.renewalInterval();
  }

  @Override
  public void wakeup() {
    if (!closed.get()) {
      receiver.wakeup();
    }
  }

  @Override
  public List<Delivery> drain() {
    return whileOpen(receiver::drain);
  }

  @Override
  public void close() {
    boolean first = !closed.getAndSet(true);
    if (first && lock.isLocked()) {
      receiver.wakeup();
    }
    lock.lock();
    try {
      if (first) {
        receiver.close();
      }
    } finally {
      lock.unlock();
      onClose.accept(this);
    }
  }

  private void settle(
      List<? extends Delivery> deliveries, Consumer<List<? extends Delivery>> call) {
    if (!deliveries.isEmpty()) {
      whileOpen(
          () -> {
            call.accept(deliveries);
            return deliveries;
          });
    }
  }

  private <T> T whileOpen(Supplier<T> call) {
    lock.lock();
    try {
      if (closed.get()) {
        throw new IllegalStateException("This receiver is closed.");
      }
      return call.get();
    } finally {
      lock.unlock();
    }
  }
}
