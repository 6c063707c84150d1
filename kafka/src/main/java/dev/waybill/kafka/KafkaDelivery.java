package dev.waybill.kafka;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Message;
import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** A record on its way through a receiver. {@link Holdings} guards its state. */
final class KafkaDelivery implements Delivery {
  /** How far it has come. */
  enum State {
    READY,
    HELD,
    RELEASED,
    ACKNOWLEDGED,
    DROPPED
  }

  final PartitionQueue queue;
  State state = State.READY;

  private final ConsumerRecord<byte[], byte[]> record;
  private final Message message;
  private boolean redelivered;

  KafkaDelivery(PartitionQueue queue, ConsumerRecord<byte[], byte[]> record, boolean redelivered) {
    this.queue = queue;
    this.record = record;
    this.message = Records.toMessage(record);
    this.redelivered = redelivered;
  }

  @Override
  public Message message() {
    return message;
  }

  @Override
  public String topic() {
    return record.topic();
  }

  @Override
  public String position() {
    return Positions.format(record.partition(), record.offset());
  }

  @Override
  public Optional<Instant> time() {
    return Records.time(record);
  }

  @Override
  public boolean redelivered() {
    return redelivered;
  }

  void release() {
    state = State.RELEASED;
    redelivered = true;
  }

  /** The commit that covers this record. Without the epoch, a truncated log would go unnoticed. */
  OffsetAndMetadata after() {
    return new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), "");
  }

  @Override
  public String toString() {
    return topic() + " at " + position();
  }
}
