package dev.waybill.redis.common.adapter;

import java.time.Duration;

/** Says when a consumer should next look for the work of members that have fallen silent. */
public final class SweepTimer {
  private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(1);

  private final long intervalNanos;
  private long dueNanos = System.nanoTime();
  private boolean justSwept;

  public SweepTimer(Duration lease) {
    intervalNanos = Math.min(lease.dividedBy(3).toNanos(), LONGEST_INTERVAL.toNanos());
  }

  /**
   * Whether a sweep is due. Never twice in a row, or a slow network would leave time for no read.
   */
  public boolean takeTurn() {
    long nowNanos = System.nanoTime();
    justSwept = !justSwept && nowNanos - dueNanos >= 0;
    if (justSwept) {
      dueNanos = nowNanos + intervalNanos;
    }
    return justSwept;
  }

  public void dueNow() {
    justSwept = false;
    dueNanos = System.nanoTime();
  }
}
