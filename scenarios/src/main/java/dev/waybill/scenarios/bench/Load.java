package dev.waybill.scenarios.bench;

import java.time.Duration;
import java.util.Optional;

/**
 * What to send, and for how long.
 *
 * @param size bytes in each value
 * @param keys how many different keys the messages carry in turn; 0 for none
 * @param headers how many small headers each carries
 * @param consumers members of the one group
 * @param rate messages a second; empty for as many as the consumers keep up with
 */
public record Load(
    long size,
    int keys,
    int headers,
    int consumers,
    Optional<Integer> rate,
    Duration warmup,
    Duration duration) {
  private static final int LARGEST = 16 << 20;

  public Load {
    requireWithin("size", size, Long.BYTES, LARGEST);
    requireWithin("keys", keys, 0, 1_000_000);
    requireWithin("headers", headers, 0, 100);
    requireWithin("consumers", consumers, 1, 256);
    requireWithin("rate", rate.orElse(1), 1, 100_000_000);
    if (duration.isZero()) {
      throw new IllegalArgumentException(
          "--duration is 0. Give a time to measure for, such as 5s.");
    }
  }

  private static void requireWithin(String name, long value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "--" + name + " is " + value + ". Give a number from " + min + " to " + max + ".");
    }
  }
}
