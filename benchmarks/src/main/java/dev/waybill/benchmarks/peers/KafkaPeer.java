package dev.waybill.benchmarks.peers;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.process.Patience;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A peer on a Kafka topic with a partition for each consumer. */
abstract class KafkaPeer extends Peer {
  private final KafkaBroker kafka;

  KafkaPeer(KafkaBroker kafka, int consumers, Sink sink) {
    super(sink);
    this.kafka = kafka;
    kafka.createTopic(topic, consumers, Map.of());
    onClose(() -> kafka.answer(kafka.admin().deleteTopics(List.of(topic)).all()));
  }

  /** The client's defaults already give acks=all and idempotence. */
  final Map<String, Object> producerProperties() {
    Map<String, Object> properties = new HashMap<>(kafka.clientProperties());
    properties.put("key.serializer", ByteArraySerializer.class);
    properties.put("value.serializer", ByteArraySerializer.class);
    return properties;
  }

  final Map<String, Object> consumerProperties() {
    Map<String, Object> properties = new HashMap<>(kafka.clientProperties());
    properties.put("key.deserializer", ByteArrayDeserializer.class);
    properties.put("value.deserializer", ByteArrayDeserializer.class);
    properties.put("group.id", topic);
    properties.put("enable.auto.commit", false);
    properties.put("auto.offset.reset", "earliest");
    properties.put("isolation.level", "read_committed");
    return properties;
  }

  /**
   * The first to join keeps every partition until its next heartbeat, which outlasts a short run.
   */
  final void awaitSharing(int consumers) {
    if (!Patience.within(Duration.ofSeconds(30), () -> membersWithPartitions() == consumers)) {
      throw new IllegalStateException(
          "The " + consumers + " consumers did not each get a partition.");
    }
  }

  final ProducerRecord<byte[], byte[]> recordOf(Message message) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(topic, message.key(), message.value());
    message.headers().forEach(header -> record.headers().add(header.name(), header.value()));
    return record;
  }

  @Override
  public final boolean accumulates() {
    return true;
  }

  private long membersWithPartitions() {
    if (kafka.answer(kafka.admin().listGroups().all()).stream()
        .noneMatch(group -> group.groupId().equals(topic))) {
      return 0;
    }
    return kafka
        .answer(kafka.admin().describeConsumerGroups(List.of(topic)).all())
        .values()
        .stream()
        .flatMap(group -> group.members().stream())
        .filter(member -> !member.assignment().topicPartitions().isEmpty())
        .count();
  }
}
