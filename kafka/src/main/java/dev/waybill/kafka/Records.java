package dev.waybill.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A message is a plain record: the same key, value and headers, with nothing added. */
public final class Records {
  private static final byte[] EMPTY = {};

  private Records() {}

  /** With no partition, the producer chooses one. */
  public static ProducerRecord<byte[], byte[]> toRecord(
      String topic, @Nullable Integer partition, Message message) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(topic, partition, message.key(), message.value());
    List<Header> headers = message.headers();
    for (int i = 0; i < headers.size(); i++) {
      record.headers().add(headers.get(i).name(), headers.get(i).value());
    }
    return record;
  }

  /** A null value, as in a tombstone, becomes an empty one. */
  public static Message toMessage(ConsumerRecord<byte[], byte[]> record) {
    return Message.of(record.key(), requireNonNullElse(record.value(), EMPTY), headersOf(record));
  }

  /** The record's timestamp, unless it has none. */
  public static Optional<Instant> time(ConsumerRecord<?, ?> record) {
    return time(record.timestamp());
  }

  static Optional<Instant> time(long timestamp) {
    return timestamp < 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(timestamp));
  }

  private static List<Header> headersOf(ConsumerRecord<?, ?> record) {
    var found = record.headers().toArray();
    if (found.length == 0) {
      return List.of();
    }
    Header[] headers = new Header[found.length];
    for (int i = 0; i < found.length; i++) {
      headers[i] = new Header(found[i].key(), requireNonNullElse(found[i].value(), EMPTY));
    }
    return List.of(headers);
  }
}
