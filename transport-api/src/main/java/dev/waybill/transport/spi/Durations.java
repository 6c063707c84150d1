package dev.waybill.transport.spi;

import dev.waybill.transport.spi.Units.Unit;
import java.time.Duration;

/** Durations as users write them: {@code 500ms}, {@code 30s}, {@code 2m}. */
public final class Durations {
  private static final long LONGEST_MILLIS = Duration.ofDays(36_500).toMillis();
  private static final Units MILLIS =
      new Units(
          "a duration such as 500ms, 30s or 2m",
          new Unit("ms", 1),
          new Unit("s", 1000),
          new Unit("m", 60_000),
          new Unit("h", 3_600_000),
          new Unit("d", 86_400_000));

  private Durations() {}

  /** Throws {@link IllegalArgumentException}, with examples, if the text is no duration. */
  public static Duration parse(String text) {
    long millis = MILLIS.parse(text);
    if (millis > LONGEST_MILLIS) {
      throw new IllegalArgumentException("'" + text + "' is too long. The most is 36500d.");
    }
    return Duration.ofMillis(millis);
  }

  /** Writes whole milliseconds, in the largest unit that is exact. */
  public static String format(Duration duration) {
    return MILLIS.format(duration.toMillis());
  }
}
