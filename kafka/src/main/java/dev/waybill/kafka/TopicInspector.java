package dev.waybill.kafka;

import dev.waybill.transport.Inspection;
import dev.waybill.transport.Inspection.Group;
import dev.waybill.transport.Inspection.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/** Describes a topic and its groups. It joins no group and creates nothing. */
final class TopicInspector {
  private final KafkaConnection kafka;
  private final Duration timeout;

  TopicInspector(KafkaConnection kafka, Duration timeout) {
    this.kafka = kafka;
    this.timeout = timeout;
  }

  Inspection inspect(String topic, int oldest) {
    Optional<TopicDescription> description = kafka.describe(topic);
    if (description.isEmpty()) {
      return new Inspection(
          OptionalLong.of(0), OptionalLong.of(0), List.of(), List.of(), List.of());
    }
    List<TopicPartition> partitions = KafkaConnection.partitions(description.get());
    Map<TopicPartition, Long> starts = kafka.starts(partitions);
    Map<TopicPartition, Long> ends = kafka.ends(partitions);
    List<String> risks =
        TopicRisks.of(
            kafka.topicConfig(topic), description.get().partitions().get(0).replicas().size());
    List<Group> groups = new ArrayList<>();
    long subscribers = 0;
    for (Map.Entry<String, Map<TopicPartition, Long>> group :
        commitsByGroup(partitions).entrySet()) {
      Map<TopicPartition, Long> next = new HashMap<>(starts);
      group.getValue().forEach((partition, offset) -> next.merge(partition, offset, Math::max));
      groups.add(
          new Group(
              group.getKey(),
              OptionalLong.of(between(next, ends)),
              OptionalLong.empty(),
              OptionalLong.empty()));
      subscribers += kafka.members(group.getKey()).size();
      long deleted = between(group.getValue(), starts);
      if (deleted > 0) {
        risks.add(
            "Retention deleted "
                + deleted
                + " offsets that the group '"
                + group.getKey()
                + "' had not committed.");
      }
    }
    return new Inspection(
        OptionalLong.of(subscribers),
        OptionalLong.of(between(starts, ends)),
        groups,
        oldest == 0 ? List.of() : oldest(starts, ends, oldest),
        risks);
  }

  private Map<String, Map<TopicPartition, Long>> commitsByGroup(List<TopicPartition> partitions) {
    Map<String, ListConsumerGroupOffsetsSpec> asked = new TreeMap<>();
    kafka
        .await(
            "list the groups",
            kafka.admin().listGroups(ListGroupsOptions.forConsumerGroups()).all())
        .forEach(
            group ->
                asked.put(
                    group.groupId(),
                    new ListConsumerGroupOffsetsSpec().topicPartitions(partitions)));
    Map<String, Map<TopicPartition, Long>> commits = new TreeMap<>();
    if (asked.isEmpty()) {
      return commits;
    }
    ListConsumerGroupOffsetsResult answers = kafka.admin().listConsumerGroupOffsets(asked);
    for (String group : asked.keySet()) {
      kafka
          .awaitUnless(
              AuthorizationException.class,
              "read the groups' offsets",
              answers.partitionsToOffsetAndMetadata(group))
          .orElse(Map.of())
          .forEach(
              (partition, commit) -> {
                if (commit != null) {
                  commits
                      .computeIfAbsent(group, name -> new HashMap<>())
                      .put(partition, commit.offset());
                }
              });
    }
    return commits;
  }

  private List<Stored> oldest(
      Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends, int count) {
    List<Stored> found = new ArrayList<>();
    Map<String, Object> properties = kafka.properties().consumer();
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    properties.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    try (Consumer<byte[], byte[]> consumer = kafka.consumer(properties)) {
      Map<TopicPartition, Integer> wanted = new HashMap<>();
      starts.keySet().forEach(partition -> wanted.put(partition, count));
      consumer.assign(starts.keySet());
      starts.forEach(consumer::seek);
      Deadline deadline = Deadline.after(timeout);
      while (!deadline.passed()) {
        wanted
            .entrySet()
            .removeIf(
                each ->
                    each.getValue() <= 0
                        || consumer.position(each.getKey())
                            >= ends.getOrDefault(each.getKey(), 0L));
        if (wanted.isEmpty()) {
          break;
        }
        consumer.assign(wanted.keySet());
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
          if (wanted.merge(new TopicPartition(record.topic(), record.partition()), -1, Integer::sum)
              >= 0) {
            found.add(
                new Stored(
                    Positions.format(record.partition(), record.offset()),
                    Records.time(record),
                    Records.toMessage(record)));
          }
        }
      }
    } catch (KafkaException e) {
      throw kafka.failure("read the oldest messages", e);
    }
    return found.stream()
        .sorted(Comparator.comparing(stored -> stored.time().orElse(Instant.MIN)))
        .limit(count)
        .toList();
  }

  private static long between(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to) {
    return from.entrySet().stream()
        .mapToLong(each -> Math.max(0, to.getOrDefault(each.getKey(), 0L) - each.getValue()))
        .sum();
  }
}
