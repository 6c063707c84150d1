package dev.waybill.kafka;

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
    return new KafkaSender(
        producer, kafka, topic, url.get(KafkaSettings.KEYLESS), url.get(CommonSettings.TIMEOUT));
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
    new Rewind(kafka, partitionsOf(topic)).move(group, target);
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
