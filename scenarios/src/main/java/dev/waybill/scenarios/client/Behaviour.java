package dev.waybill.scenarios.client;

import java.io.Serializable;
import java.time.Duration;
import java.util.SplittableRandom;

/**
 * How a consumer's handler behaves.
 *
 * @param delay the time that each message takes, or the mean if {@code uneven}
 * @param failAt the message on which it always throws, or 0
 */
public record Behaviour(Duration delay, boolean uneven, long failAt) implements Serializable {
  public static final Behaviour PROMPT = new Behaviour(Duration.ZERO, false, 0);

  long nanosFor(long id) {
    long nanos = delay.toNanos();
    return uneven && nanos > 0 ? new SplittableRandom(id).nextLong(2 * nanos) : nanos;
  }
}
