package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that a scenario can be run with. One with a default here exists in every scenario. */
public final class Parameters {
  public static final int MOST_MESSAGES = 50_000_000;

  public static final Setting<Integer> MESSAGES =
      Setting.integer(
              "messages", 0, MOST_MESSAGES, "Messages to publish, beside those of a timed step.")
          .withDefault("1000");
  public static final Setting<Long> SIZE =
      Setting.size("size", "The bytes in each value, which holds its id even if that is longer.")
          .withDefault("100");
  public static final Setting<Integer> KEYS =
      Setting.integer("keys", 0, 1_000_000, "Distinct keys. With 0, messages have none.")
          .withDefault("8");
  public static final Setting<Rate> RATE =
      Rate.setting("rate", "The pace of publishing.").withDefault("unlimited");
  public static final Setting<Integer> TOPIC_PARTITIONS =
      Setting.integer("topic-partitions", 1, 64, "The partitions of a Kafka topic with keys.")
          .withDefault("4");
  public static final Setting<Duration> DRAIN_TIMEOUT =
      Setting.duration(
              "drain-timeout",
              "The silence after which a missing message is lost. While the broker still holds work, the time that it takes to notice a dead consumer is added.")
          .withDefault("15s");
  public static final Setting<Duration> OUTAGE =
      Setting.of("outage", "duration", "How long the consumer is away.", Durations::parse);
  public static final Setting<Integer> MAXLEN =
      Setting.integer("maxlen", 1, MOST_MESSAGES, "The cap on stored messages.");
  private static final Setting<Share> CRASH_AT =
      Share.setting("crash-at", "The message at which the consumer is killed or fails, from 1.");
  public static final Setting<Duration> DURATION =
      Setting.duration("duration", "How long faults keep coming.");

  public static final Map<String, Setting<?>> ALL =
      Values.byName(
          List.of(
              MESSAGES,
              SIZE,
              KEYS,
              RATE,
              TOPIC_PARTITIONS,
              DRAIN_TIMEOUT,
              OUTAGE,
              MAXLEN,
              CRASH_AT,
              DURATION));

  private Parameters() {}

  /** The parameters that every scenario has, with their defaults. */
  public static Map<String, String> common() {
    Map<String, String> defaults = new LinkedHashMap<>();
    ALL.forEach((name, each) -> each.defaultText().ifPresent(text -> defaults.put(name, text)));
    return defaults;
  }

  /** Refuses an unknown name or a bad value. */
  public static void check(String name, String text) {
    Values.parse(Labels.lookUp(ALL, "parameter", name), text);
  }
}
