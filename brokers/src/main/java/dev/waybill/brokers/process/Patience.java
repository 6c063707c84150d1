package dev.waybill.brokers.process;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** Waits for a condition that nothing announces. */
public final class Patience {
  private static final long LONGEST_PAUSE_MILLIS = 25;

  private Patience() {}

  /**
   * Returns whether the condition came true in time.
   *
   * @throws CancellationException if the thread is interrupted; its flag stays set
   */
  public static boolean within(Duration timeout, BooleanSupplier condition) {
    long deadlineNanos = System.nanoTime() + timeout.toNanos();
    for (long pauseMillis = 1; !condition.getAsBoolean(); pauseMillis++) {
      if (System.nanoTime() - deadlineNanos > 0) {
        return false;
      }
      try {
        Thread.sleep(Math.min(pauseMillis, LONGEST_PAUSE_MILLIS));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException("Interrupted while waiting.");
      }
    }
    return true;
  }
}
