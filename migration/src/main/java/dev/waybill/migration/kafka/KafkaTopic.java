package dev.waybill.migration.kafka;

import dev.waybill.kafka.KafkaConnection;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Unit;
import dev.waybill.transport.TransportException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;

/** A topic on a cluster. Each question is put to the brokers anew. */
public record KafkaTopic(KafkaConnection kafka, String name) {
  public boolean exists() {
    return kafka.describe(name).isPresent();
  }

  /** Throws {@link IllegalArgumentException} if there is no such topic. */
  public TopicDescription describe() {
    return kafka
        .describe(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no Kafka topic '"
                        + name
                        + "'. Check --topic and --to-topic; 'migrate run' creates a missing target."));
  }

  public List<TopicPartition> partitions() {
    return KafkaConnection.partitions(describe());
  }

  public Map<TopicPartition, Long> starts() {
    return kafka.starts(partitions());
  }

  /** Where the committed records end. Right after a commit, only its checkpoint may know. */
  public Map<TopicPartition, Long> ends(Collection<Checkpoint> checkpoints) {
    Map<TopicPartition, Long> ends = new HashMap<>(kafka.ends(partitions()));
    checkpoints.forEach(
        checkpoint ->
            checkpoint
                .ends()
                .forEach(
                    (partition, end) ->
                        ends.computeIfPresent(
                            new TopicPartition(name, partition),
                            (same, stable) -> Math.max(stable, end))));
    return ends;
  }

  /**
   * Where the records end, with those that wait behind an open transaction. Reading to here
   * outwaits it.
   */
  public Map<TopicPartition, Long> writtenEnds() {
    return kafka.offsets(partitions(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
  }

  /** Counts records by reading them, since every transaction's marker takes up an offset too. */
  public long count(
      Map<TopicPartition, Long> from,
      Map<TopicPartition, Long> to,
      Predicate<ConsumerRecord<byte[], byte[]>> counted) {
    LongAdder count = new LongAdder();
    Scan.forEach(this, from, to, (partition, record) -> count.add(counted.test(record) ? 1 : 0));
    return count.sum();
  }

  /**
   * Throws {@link IllegalArgumentException} if Kafka refuses the settings, or has the topic with
   * others.
   */
  public void createIfMissing(NewTopic wanted) {
    try {
      kafka.createIfMissing(wanted);
    } catch (TransportException e) {
      Throwable cause = e.getCause();
      if (cause instanceof InvalidReplicationFactorException
          || cause instanceof InvalidPartitionsException
          || (cause != null && cause.getClass() == InvalidConfigurationException.class)) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
      throw e;
    }
    differenceFrom(wanted)
        .ifPresent(
            difference -> {
              throw new IllegalArgumentException(difference);
            });
  }

  /** How the topic fails to be what the user asked for. */
  Optional<String> differenceFrom(NewTopic wanted) {
    int partitions = describe().partitions().size();
    return wanted.numPartitions() < 0 || wanted.numPartitions() == partitions
        ? Optional.empty()
        : Optional.of(
            "The topic '"
                + name
                + "' exists with "
                + Unit.PARTITION.count(partitions)
                + ", not "
                + wanted.numPartitions()
                + ". Leave out --partitions, or name a new topic with --to-topic.");
  }

  /** Where a group would read next in each partition. */
  public Map<TopicPartition, Long> nextOffsets(String group) {
    Map<TopicPartition, Long> next = new HashMap<>(starts());
    next.putAll(kafka.committed(group, name));
    return next;
  }

  /** Whether a member of the group reads this topic, or is about to be given something. */
  public boolean isReadBy(String group) {
    return kafka.members(group).stream()
        .map(member -> member.assignment().topicPartitions())
        .anyMatch(
            assigned ->
                assigned.isEmpty()
                    || assigned.stream().anyMatch(partition -> partition.topic().equals(name)));
  }

  /** Properties for a consumer that reads a lot, soon, and only what is committed. */
  Map<String, Object> readerProperties() {
    Map<String, Object> properties = kafka.properties().consumer();
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1000);
    properties.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
    properties.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    return properties;
  }
}
