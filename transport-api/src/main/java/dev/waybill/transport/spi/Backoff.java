package dev.waybill.transport.spi;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Waits that double up to a cap, each shortened by up to a fifth so that clients drift apart. One
 * thread at a time.
 */
public final class Backoff {
  private final long firstNanos;
  private final long capNanos;
  private long nextNanos;

  public Backoff(Duration first, Duration cap) {
    firstNanos = first.toNanos();
    capNanos = Math.max(firstNanos, cap.toNanos());
    nextNanos = firstNanos;
  }

  /** From 20 ms to 1 s, which suits a lost connection. */
  public static Backoff forReconnecting() {
    return new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1));
  }

  public Duration next() {
    long nanos = nextNanos;
    nextNanos = nanos > capNanos / 2 ? capNanos : nanos * 2;
    return Duration.ofNanos(nanos - ThreadLocalRandom.current().nextLong(nanos / 5 + 1));
  }

  /** Starts again from the first wait. */
  public void reset() {
    nextNanos = firstNanos;
  }
}
