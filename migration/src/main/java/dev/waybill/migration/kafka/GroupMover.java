package dev.waybill.migration.kafka;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Records one group's move, in the same transaction as its offsets. Opening it fences any other
 * mover.
 */
public final class GroupMover implements AutoCloseable {
  private final KafkaTopic topic;
  private final String group;
  private final Producer<byte[], byte[]> producer;

  public GroupMover(KafkaTopic topic, String group) {
    this.topic = topic;
    this.group = group;
    new StateTopic(topic).create(topic.describe());
    Map<String, Object> properties = Transactions.properties(topic, "group:" + group);
    // The group stays paused until a killed mover's transaction has been aborted.
    properties.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 10_000);
    producer = Transactions.fence(topic, properties);
  }

  /** {@code offsets} may be empty. */
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if the send does.
  public void commit(GroupMove move, Map<TopicPartition, OffsetAndMetadata> offsets) {
    try {
      producer.beginTransaction();
      if (!offsets.isEmpty()) {
        producer.sendOffsetsToTransaction(offsets, outsider());
      }
      producer.send(new StateTopic(topic).record(group, move));
      Transactions.commit(producer);
    } catch (KafkaException e) {
      throw topic.kafka().failure("move the group '" + group + "'", e);
    }
    // Other clients see the offsets only once the transaction's markers are written.
    ListConsumerGroupOffsetsOptions stable =
        new ListConsumerGroupOffsetsOptions().requireStable(true);
    topic
        .kafka()
        .await(
            "read the new offsets",
            topic.kafka().admin().listConsumerGroupOffsets(group, stable).all());
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(1));
  }

  /** The group as seen by a client that is not a member. */
  private ConsumerGroupMetadata outsider() {
    Map<String, Object> properties = topic.readerProperties();
    properties.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    properties.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
    properties.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
    properties.remove(ConsumerConfig.GROUP_REMOTE_ASSIGNOR_CONFIG);
    try (Consumer<byte[], byte[]> consumer = topic.kafka().consumer(properties)) {
      return consumer.groupMetadata();
    }
  }
}
