package dev.waybill.migration.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.kafka.Records;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Tells a copy from a record that only inherited a copy's headers, as when a consumer publishes a
 * message again to retry it. A copy repeats its timestamp in a header; the other has a later one.
 */
public final class CopyMark {
  /** At most what the header adds to a record. */
  static final int SIZE = 48;

  private final long timestamp;
  private final Header header;

  private CopyMark(long timestamp) {
    this.timestamp = timestamp;
    header = Header.of(Origin.COPIED, Long.toString(timestamp));
  }

  /** A mark for the records that are about to be written. */
  public static CopyMark now() {
    return new CopyMark(System.currentTimeMillis());
  }

  public long timestamp() {
    return timestamp;
  }

  public Header header() {
    return header;
  }

  ProducerRecord<byte[], byte[]> record(String topic, int partition, Message message) {
    return new ProducerRecord<>(
        topic,
        partition,
        timestamp,
        message.key(),
        message.value(),
        Records.toRecord(topic, partition, message).headers().add(header.name(), header.value()));
  }

  /** The message that was copied, which is the record without its mark. Null for any other. */
  static @Nullable Message copiedMessage(ConsumerRecord<byte[], byte[]> record) {
    var mark = record.headers().lastHeader(Origin.COPIED);
    if (mark == null
        || (record.timestampType() == TimestampType.CREATE_TIME
            && !Arrays.equals(mark.value(), Long.toString(record.timestamp()).getBytes(UTF_8)))) {
      return null;
    }
    Message message = Records.toMessage(record);
    List<Header> headers = new ArrayList<>(message.headers());
    headers.removeIf(header -> header.name().equals(Origin.COPIED));
    return Message.of(message.key(), message.value(), headers);
  }

  /** Null for a record that is no copy. */
  public static @Nullable Origin originOf(ConsumerRecord<byte[], byte[]> record) {
    Message copied = copiedMessage(record);
    return copied == null ? null : Origin.of(copied);
  }
}
