package dev.waybill.transport;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives each lane a thread. A key always takes the same lane; no key takes the least busy. */
final class KeyedDispatcher implements Dispatcher {
  private record Worker(Lane lane, ExecutorService thread, AtomicInteger load) {}

  private final List<Worker> workers;
  private final Semaphore laneWentIdle = new Semaphore(0);

  KeyedDispatcher(List<Lane> lanes, ThreadFactory threads) {
    workers =
        lanes.stream()
            .map(
                lane ->
                    new Worker(
                        lane, Executors.newSingleThreadExecutor(threads), new AtomicInteger()))
            .toList();
  }

  @Override
  public void dispatch(Delivery delivery, int deliveryCount) {
    Worker worker = workerFor(delivery.message().key());
    worker.load().incrementAndGet();
    worker
        .thread()
        .execute(
            () -> {
              try {
                worker.lane().process(delivery, deliveryCount);
              } finally {
                if (worker.load().decrementAndGet() == 0 && laneWentIdle.availablePermits() == 0) {
                  laneWentIdle.release();
                }
              }
            });
  }

  @Override
  public boolean awaitIdle(Duration maxWait) {
    try {
      return isIdle()
          || (laneWentIdle.tryAcquire(maxWait.toNanos(), TimeUnit.NANOSECONDS) && isIdle());
    } catch (InterruptedException e) {
      return false;
    }
  }

  @Override
  public void close() {
    workers.forEach(worker -> worker.thread().shutdown());
  }

  private boolean isIdle() {
    return workers.stream().allMatch(worker -> worker.load().get() == 0);
  }

  private Worker workerFor(byte @Nullable [] key) {
    if (key == null) {
      return Collections.min(workers, Comparator.comparingInt(worker -> worker.load().get()));
    }
    return workers.get(Math.floorMod(Arrays.hashCode(key), workers.size()));
  }
}
