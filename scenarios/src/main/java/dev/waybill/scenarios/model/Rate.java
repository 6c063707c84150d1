package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.Setting;
import java.time.Duration;

/** A pace of publishing. Zero a second stands for as fast as the transport takes them. */
public record Rate(int perSecond) {
  public static final Rate UNLIMITED = new Rate(0);

  public static Setting<Rate> setting(String name, String meaning) {
    return Setting.of(name, "messages a second, or unlimited", meaning, Rate::parse);
  }

  private static Rate parse(String text) {
    if (text.equals("unlimited")) {
      return UNLIMITED;
    }
    if (!text.matches("[1-9]\\d{0,6}")) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a number of messages a second from 1 to 9999999, or 'unlimited'.");
    }
    return new Rate(Integer.parseInt(text));
  }

  public boolean paced() {
    return perSecond > 0;
  }

  /** How long after the start the message with this index is due. */
  public long dueNanos(long index) {
    return paced() ? index * 1_000_000_000L / perSecond : 0;
  }

  /** How many are due in that time. */
  public long countIn(Duration time) {
    return time.toMillis() * perSecond / 1000;
  }
}
