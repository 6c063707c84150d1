package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.Inspection;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Deletable;
import dev.waybill.transport.spi.Inspectable;
import dev.waybill.transport.spi.Rewindable;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.TransportUrl;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Opens senders and receivers on one cluster. Senders with one batch size share a producer. */
final class KafkaAdapter implements Adapter, Inspectable, Rewindable, Deletable {
  private final TransportUrl url;
  private final KafkaConnection kafka;
  private final Map<Integer, SharedProducer> producers = new HashMap<>();

  KafkaAdapter(TransportUrl url, KafkaConnection kafka) {
    this.url = url;
    this.kafka = kafka;
  }

  @Override
  public Optional<String> topicProblem(String topic) {
    return KafkaConnection.topicProblem(topic);
  }

  @Override
  public Sender sender(String topic) {
    SharedProducer producer = producerFor(partitionsOf(topic).size());
    boolean ordered = url.get(KafkaSettings.KEYLESS) == KafkaSettings.Keyless.ORDERED;
    return new KafkaSender(producer, kafka, topic, ordered, url.get(CommonSettings.TIMEOUT));
  }

  @Override
  public Receiver receiver(Subscription subscription) {
    if (subscription.kind() == Subscription.Kind.PATTERN) {
      throw new IllegalArgumentException(
          "Kafka cannot subscribe to the pattern '"
              + subscription.topic()
              + "': it would notice a new topic only after its first messages. Name the topics in a broadcast subscription.");
    }
    List<TopicPartition> partitions =
        subscription.topics().stream().flatMap(topic -> partitionsOf(topic).stream()).toList();
    Holdings holdings = new Holdings(url.get(CommonSettings.BATCH));
    Membership membership =
        subscription.group().isPresent()
            ? new GroupMembership(kafka, url, subscription, partitions, holdings)
            : new Broadcast(kafka, subscription, partitions, holdings);
    return KafkaReceiver.open(kafka, url, subscription.topic(), membership, holdings);
  }

  @Override
  public Inspection inspect(String topic, int oldest) {
    return new TopicInspector(kafka, url.get(CommonSettings.TIMEOUT)).inspect(topic, oldest);
  }

  @Override
  public void rewind(String topic, String group, RewindTarget target) {
    List<TopicPartition> partitions = partitionsOf(topic);
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    offsetsOf(target, partitions)
        .forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    if (!kafka.members(group).isEmpty()) {
      throw new TransportException(
          "The group '" + group + "' on " + url + " still has members. Stop them, then rewind it.");
    }
    kafka.await(
        "rewind the group '" + group + "'",
        kafka.admin().alterConsumerGroupOffsets(group, offsets).all());
  }

  /**
   * Kafka drops the groups' offsets with the topic, and in time the groups that are left with none.
   */
  @Override
  public void delete(String topic) {
    kafka.awaitUnless(
        UnknownTopicOrPartitionException.class,
        "delete the topic '" + topic + "'",
        kafka.admin().deleteTopics(List.of(topic)).all());
  }

  @Override
  public synchronized void close() {
    try (kafka) {
      producers.values().forEach(SharedProducer::close);
    }
  }

  private Map<TopicPartition, Long> offsetsOf(
      RewindTarget target, List<TopicPartition> partitions) {
    if (target instanceof RewindTarget.Oldest) {
      return kafka.starts(partitions);
    }
    // The ends come first, so that a message published between the two questions is not skipped.
    Map<TopicPartition, Long> ends = kafka.ends(partitions);
    if (target instanceof RewindTarget.Time time) {
      OffsetSpec first = OffsetSpec.forTimestamp(Math.max(0, time.time().toEpochMilli()));
      Map<TopicPartition, Long> offsets =
          new HashMap<>(kafka.offsets(partitions, first, IsolationLevel.READ_COMMITTED));
      offsets.replaceAll(
          (partition, offset) -> offset < 0 ? requireNonNull(ends.get(partition)) : offset);
      return offsets;
    }
    Map<TopicPartition, Long> offsets =
        Positions.parse(((RewindTarget.Position) target).position(), partitions);
    offsets.forEach(
        (partition, offset) -> {
          long end = requireNonNull(ends.get(partition));
          if (offset > end) {
            throw new IllegalArgumentException(
                partition
                    + " ends at offset "
                    + end
                    + ", so it has no position "
                    + offset
                    + ". Give an earlier one.");
          }
        });
    return offsets;
  }

  /** Like a Redis key, a topic comes to be when it is first used. */
  private List<TopicPartition> partitionsOf(String topic) {
    return KafkaConnection.partitions(
        url.get(KafkaSettings.MISSING_TOPIC) == KafkaSettings.MissingTopic.CREATE
            ? kafka.createIfMissing(
                new NewTopic(topic, url.find(KafkaSettings.PARTITIONS), Optional.empty()))
            : kafka
                .describe(topic)
                .orElseThrow(
                    () ->
                        new TransportException(
                            "The topic '"
                                + topic
                                + "' does not exist on "
                                + url
                                + ". Create it, or remove missing-topic=refuse.")));
  }

  private synchronized SharedProducer producerFor(int partitions) {
    return producers.computeIfAbsent(
        kafka.properties().batchBytes(partitions), bytes -> new SharedProducer(kafka, bytes));
  }
}
