package dev.waybill.brokers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes and reads Kafka records with the plain clients. */
public final class Records {
  private Records() {}

  public static KafkaProducer<String, String> producer(Map<String, String> properties) {
    return new KafkaProducer<>(
        new HashMap<String, Object>(properties), new StringSerializer(), new StringSerializer());
  }

  public static Map<String, String> at(Object bootstrap, String... namesAndValues) {
    Map<String, String> properties =
        new HashMap<>(Map.of("bootstrap.servers", bootstrap.toString()));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      properties.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return properties;
  }

  public static void write(Map<String, String> properties, String topic, String... values)
      throws Exception {
    try (KafkaProducer<String, String> producer = producer(properties)) {
      for (String value : values) {
        producer.send(new ProducerRecord<>(topic, value)).get();
      }
    }
  }

  /** Reads from the start, as a new group, up to and including the given value. */
  public static List<String> readUntil(String last, Map<String, String> properties, String topic) {
    Map<String, Object> all = new HashMap<>(properties);
    all.putAll(
        Map.of(
            "group.id",
            UUID.randomUUID().toString(),
            "auto.offset.reset",
            "earliest",
            "isolation.level",
            "read_committed"));
    List<String> values = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!values.contains(last)) {
        consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
      }
    }
    return values;
  }
}
