package dev.waybill.migration.kafka;

import dev.waybill.kafka.Deadline;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads the committed records between two offsets in each partition, with no group. */
public final class Scan implements AutoCloseable {
  /** Longer than a killed copy's transaction can hold a partition back. */
  private static final Duration LONGEST_STALL = Transactions.TIMEOUT.plusSeconds(30);

  private final KafkaTopic topic;
  private final Consumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Long> unfinished;
  private long positions = -1;
  private Deadline stalled = Deadline.after(LONGEST_STALL);

  /** Reads the partitions that {@code to} names. What retention takes meanwhile is passed over. */
  public Scan(KafkaTopic topic, Map<TopicPartition, Long> from, Map<TopicPartition, Long> to) {
    this.topic = topic;
    unfinished = new HashMap<>(to);
    unfinished.entrySet().removeIf(end -> from.getOrDefault(end.getKey(), 0L) >= end.getValue());
    Map<String, Object> properties = topic.readerProperties();
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    consumer = topic.kafka().consumer(properties);
    consumer.assign(unfinished.keySet());
    unfinished
        .keySet()
        .forEach(partition -> consumer.seek(partition, from.getOrDefault(partition, 0L)));
  }

  /** Visits every record, each partition's in order. */
  public static void forEach(
      KafkaTopic topic,
      Map<TopicPartition, Long> from,
      Map<TopicPartition, Long> to,
      BiConsumer<TopicPartition, ConsumerRecord<byte[], byte[]>> visitor) {
    try (Scan scan = new Scan(topic, from, to)) {
      while (!scan.unfinished.isEmpty()) {
        scan.poll(partition -> true, visitor);
      }
    }
  }

  boolean isFinished(TopicPartition partition) {
    return !unfinished.containsKey(partition);
  }

  /** Visits some more records of the partitions that are wanted. */
  void poll(
      Predicate<TopicPartition> wanted,
      BiConsumer<TopicPartition, ConsumerRecord<byte[], byte[]>> visitor) {
    try {
      consumer.pause(consumer.assignment());
      consumer.resume(unfinished.keySet().stream().filter(wanted).toList());
      ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(50));
      for (TopicPartition partition : records.partitions()) {
        long end = unfinished.getOrDefault(partition, 0L);
        for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
          if (record.offset() < end) {
            visitor.accept(partition, record);
          }
        }
      }
      unfinished.entrySet().removeIf(end -> consumer.position(end.getKey()) >= end.getValue());
      requireProgress();
    } catch (KafkaException e) {
      throw topic.kafka().failure("read '" + topic.name() + "'", e);
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private void requireProgress() {
    long now = unfinished.keySet().stream().mapToLong(consumer::position).sum();
    if (now != positions) {
      positions = now;
      stalled = Deadline.after(LONGEST_STALL);
    } else if (stalled.passed()) {
      throw new TimeoutException(
          "Nothing came from " + unfinished.keySet() + "; an open transaction may hold them back.");
    }
  }
}
