package dev.waybill.transport.spi;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The settings that every transport takes. Adapters read batch, timeout and lease. */
public final class CommonSettings {
  public static final Setting<Integer> BATCH =
      Setting.integer(
              "batch",
              1,
              1_000_000,
              "The most messages that a consumer has fetched without the broker confirming their ack. A crash can repeat this many.")
          .withDefault("1000");

  public static final Setting<Integer> WINDOW =
      Setting.integer(
              "window",
              1,
              1_000_000,
              "The most publishes to a topic that await an outcome. Beyond it, the caller waits.")
          .withDefault("16384");

  public static final Setting<Long> WINDOW_SIZE =
      Setting.size("window-size", "The same limit in bytes. A larger message goes alone.")
          .withDefault("16MiB");

  public static final Setting<Long> MAX_MESSAGE_SIZE =
      Setting.size(
              "max-message-size",
              "A message whose key, value and headers are larger is rejected. The broker may have a lower limit.")
          .withDefault("16MiB");

  public static final Setting<Duration> TIMEOUT =
      Setting.duration(
              "timeout",
              "How long to wait for a connection or a reply, and so how soon a silent link is noticed.")
          .withDefault("5s");

  public static final Setting<Duration> LEASE =
      Setting.duration(
              "lease",
              "How long a silent consumer keeps its messages before another may take them.")
          .withDefault("30s");

  public static final Setting<Integer> CONCURRENCY =
      Setting.integer(
              "concurrency",
              1,
              1024,
              "Handlers that one subscriber runs at once. Messages with the same key run in order; those with no key run in any order when this is above 1.")
          .withDefault("1");

  public static final Setting<Integer> MAX_DELIVERIES =
      Setting.integer(
          "max-deliveries",
          1,
          Integer.MAX_VALUE,
          "Attempts after which a message goes to TOPIC.dead. Unset, a failing message is retried until it succeeds.");

  public static final Setting<Duration> RETRY_BACKOFF =
      Setting.duration(
              "retry-backoff",
              "The wait before a failed message's first retry. It doubles each time, up to 100 times this.")
          .withDefault("100ms");

  public static final Setting<Duration> HANDLER_TIMEOUT =
      Setting.duration(
              "handler-timeout",
              "How long one attempt may run. Then it is interrupted and counts as failed, and its lease is not renewed until it returns.")
          .withDefault("5m");

  /** Stands for every name that starts with {@code topic.}. */
  public static final Setting<String> TOPIC =
      Setting.text(
          "topic.NAME", "The broker's name for the topic that the application calls NAME.");

  public static final List<Setting<?>> ALL =
      List.of(
          BATCH,
          WINDOW,
          WINDOW_SIZE,
          MAX_MESSAGE_SIZE,
          TIMEOUT,
          LEASE,
          CONCURRENCY,
          MAX_DELIVERIES,
          RETRY_BACKOFF,
          HANDLER_TIMEOUT,
          TOPIC);

  private CommonSettings() {}

  /** Every setting that a provider takes: the common ones, with its defaults, and then its own. */
  public static List<Setting<?>> and(TransportProvider provider) {
    Map<String, Setting<?>> byName = new LinkedHashMap<>();
    ALL.forEach(setting -> byName.put(setting.name(), setting));
    provider.settings().forEach(setting -> byName.put(setting.name(), setting));
    return List.copyOf(byName.values());
  }
}
