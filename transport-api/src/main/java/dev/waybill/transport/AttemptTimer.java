package dev.waybill.transport;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Interrupts an attempt that runs too long, and never the one after it.
 *
 * <p>The handler's thread only counts attempts. The lease keeper reads the clock, and notices when
 * the count stands still.
 */
final class AttemptTimer {
  private static final long IDLE = 0;
  private static final long OVERDUE = -1;

  private final long timeoutNanos;
  private final AtomicLong running = new AtomicLong(IDLE);
  private @Nullable Thread thread;
  private long attempts;

  // Written by the lease keeper.
  private long watched;
  private volatile long watchedSinceNanos;

  AttemptTimer(Duration timeout) {
    timeoutNanos = timeout.toNanos();
  }

  void begin() {
    thread = Thread.currentThread();
    running.lazySet(++attempts);
  }

  /** Returns whether the attempt was in time, and leaves the thread uninterrupted. */
  boolean end() {
    boolean inTime = running.compareAndSet(attempts, IDLE);
    if (!inTime) {
      synchronized (this) {
        running.set(IDLE);
      }
    }
    Thread.interrupted();
    return inTime;
  }

  /** Returns whether this call interrupted an attempt. */
  synchronized boolean interruptIfLate(long nowNanos) {
    long attempt = running.get();
    if (attempt == IDLE || attempt == OVERDUE) {
      return false;
    }
    if (attempt != watched) {
      watched = attempt;
      watchedSinceNanos = nowNanos;
    }
    boolean late =
        nowNanos - watchedSinceNanos >= timeoutNanos && running.compareAndSet(attempt, OVERDUE);
    if (late) {
      requireNonNull(thread).interrupt();
    }
    return late;
  }

  /** Whether an attempt has been interrupted and is still running. */
  boolean isOverdue() {
    return running.get() == OVERDUE;
  }

  boolean isOverdueBy(Duration grace, long nowNanos) {
    return isOverdue() && nowNanos - watchedSinceNanos - timeoutNanos >= grace.toNanos();
  }
}
