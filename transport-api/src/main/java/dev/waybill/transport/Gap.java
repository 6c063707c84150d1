package dev.waybill.transport;

import java.util.List;
import java.util.OptionalLong;

/**
 * Messages that this consumer was owed and will not get, or may have missed.
 *
 * @param reason a sentence that says what happened
 * @param positions those that are known, which may be none
 * @param count how many in all, if that is known
 */
public record Gap(String topic, String reason, List<String> positions, OptionalLong count) {
  public Gap {
    positions = List.copyOf(positions);
  }

  /** The gap in words, for a log. */
  public String describe() {
    String howMany = count.isPresent() ? Long.toString(count.getAsLong()) : "an unknown number";
    return "Missed " + howMany + " of the messages on '" + topic + "'. " + reason;
  }

  /** A gap of unknown size, as after a reconnect. */
  public static Gap of(String topic, String reason) {
    return new Gap(topic, reason, List.of(), OptionalLong.empty());
  }

  public static Gap of(String topic, String reason, long count) {
    return new Gap(topic, reason, List.of(), OptionalLong.of(count));
  }

  public static Gap of(String topic, String reason, List<String> positions) {
    return new Gap(topic, reason, positions, OptionalLong.of(positions.size()));
  }
}
