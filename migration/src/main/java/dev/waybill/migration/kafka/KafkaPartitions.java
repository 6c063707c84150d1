package dev.waybill.migration.kafka;

import org.apache.kafka.common.TopicPartition;

/** How entries name the Kafka partition that they come from: {@code kafka:orders/3}. */
public final class KafkaPartitions {
  private KafkaPartitions() {}

  public static String nameOf(TopicPartition partition) {
    return "kafka:" + partition.topic() + "/" + partition.partition();
  }

  public static int numberIn(String name) {
    return Integer.parseInt(name, name.lastIndexOf('/') + 1, name.length(), 10);
  }
}
