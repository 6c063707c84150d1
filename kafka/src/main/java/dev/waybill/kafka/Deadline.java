package dev.waybill.kafka;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A moment on the monotonic clock. */
public record Deadline(long nanoTime) {
  private static final Duration LONGEST = Duration.ofDays(36_500);

  public static Deadline after(Duration wait) {
    return new Deadline(
        System.nanoTime() + (wait.compareTo(LONGEST) < 0 ? wait : LONGEST).toNanos());
  }

  static Deadline never() {
    return after(LONGEST);
  }

  public long nanosLeft() {
    return nanoTime - System.nanoTime();
  }

  /** Sleeps until it has passed, or until the thread is interrupted. */
  public void await() {
    while (!passed() && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(nanosLeft());
    }
  }

  public boolean passed() {
    return nanosLeft() <= 0;
  }
}
