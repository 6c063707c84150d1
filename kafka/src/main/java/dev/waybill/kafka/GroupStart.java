package dev.waybill.kafka;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidConfigurationException;

/** Where a group starts in partitions in which it has never committed. */
final class GroupStart {
  private static final String BY_DURATION = "by_duration:";

  private GroupStart() {}

  /** {@code rule} is a value of {@code auto.offset.reset}. */
  static Map<TopicPartition, Long> of(
      String rule, Consumer<?, ?> consumer, Set<TopicPartition> partitions) {

    if (rule.equals("none")) {
      throw new InvalidConfigurationException(
          "The group has no committed offset in "
              + partitions
              + " and auto.offset.reset=none. Rewind it to where it should start.");
    }
    if (rule.equals("earliest")) {
      return consumer.beginningOffsets(partitions);
    }
    Map<TopicPartition, Long> offsets = new HashMap<>(consumer.endOffsets(partitions));
    if (rule.startsWith(BY_DURATION)) {
      long since =
          Math.max(
              0,
              Instant.now()
                  .minus(Duration.parse(rule.substring(BY_DURATION.length())))
                  .toEpochMilli());
      consumer
          .offsetsForTimes(
              partitions.stream().collect(toMap(partition -> partition, partition -> since)))
          .forEach(
              (partition, found) -> {
                if (found != null) {
                  offsets.put(partition, found.offset());
                }
              });
    }
    return offsets;
  }
}
