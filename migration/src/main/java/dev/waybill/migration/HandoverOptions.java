package dev.waybill.migration;

import java.time.Duration;

/**
 * How a group is moved.
 *
 * @param maxRedeliver the most handled messages that may come again
 * @param patience how long a running copy gets to pass the group
 */
public record HandoverOptions(long maxRedeliver, boolean dryRun, Duration patience) {
  public HandoverOptions {
    if (maxRedeliver < 0) {
      throw new IllegalArgumentException(
          "--max-redeliver is " + maxRedeliver + ". Give 0 or more.");
    }
  }

  /** A real move that may repeat this many messages. */
  public static HandoverOptions repeatingAtMost(long maxRedeliver) {
    return new HandoverOptions(maxRedeliver, false, Duration.ofSeconds(5));
  }
}
