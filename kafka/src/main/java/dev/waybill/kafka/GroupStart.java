package dev.waybill.kafka;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidConfigurationException;

/** Where a member starts in the partitions that it is given. */
final class GroupStart {
  private static final String BY_DURATION = "by_duration:";

  private final String newGroupRule;
  private final Set<TopicPartition> newWithTheGroup;

  /** The rule is a value of {@code auto.offset.reset}. */
  GroupStart(String newGroupRule, Set<TopicPartition> newWithTheGroup) {
    this.newGroupRule = newGroupRule;
    this.newWithTheGroup = newWithTheGroup;
  }

  /** The group's commit in each partition, or where there is none, what the rule says. */
  Map<TopicPartition, OffsetAndMetadata> in(
      Set<TopicPartition> partitions, Consumer<?, ?> consumer) {
    Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>(consumer.committed(partitions));
    starts.values().removeIf(Objects::isNull);
    Map<String, Set<TopicPartition>> freshByRule =
        partitions.stream()
            .filter(partition -> !starts.containsKey(partition))
            .collect(groupingBy(this::ruleFor, toSet()));
    freshByRule.forEach(
        (rule, fresh) ->
            offsets(rule, fresh, consumer)
                .forEach(
                    (partition, offset) -> starts.put(partition, new OffsetAndMetadata(offset))));
    return starts;
  }

  /** Whatever the rule for a new group, a partition added later is owed whole. */
  private String ruleFor(TopicPartition partition) {
    return newWithTheGroup.contains(partition) ? newGroupRule : "earliest";
  }

  private static Map<TopicPartition, Long> offsets(
      String rule, Set<TopicPartition> partitions, Consumer<?, ?> consumer) {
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
