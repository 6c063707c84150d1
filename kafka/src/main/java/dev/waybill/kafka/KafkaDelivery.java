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

  private static final int NO_EPOCH = -1;

  final PartitionQueue queue;
  State state = State.READY;

  // Not the record itself: the collector would copy its several objects for as long as this lives.
  private final long offset;
  private final long timestamp;
  private final int leaderEpoch;
  private final Message message;
  private boolean redelivered;

  KafkaDelivery(PartitionQueue queue, ConsumerRecord<byte[], byte[]> record, boolean redelivered) {
    this.queue = queue;
    this.offset = record.offset();
    this.timestamp = record.timestamp();
    this.leaderEpoch = record.leaderEpoch().orElse(NO_EPOCH);
    this.message = Records.toMessage(record);
    this.redelivered = redelivered;
  }

  @Override
  public Message message() {
    return message;
  }

  @Override
  public String topic() {
    return queue.partition.topic();
  }

  @Override
  public String position() {
    return Positions.format(queue.partition.partition(), offset);
  }

  @Override
  public Optional<Instant> time() {
    return Records.time(timestamp);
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
    return new OffsetAndMetadata(
        offset + 1, leaderEpoch == NO_EPOCH ? Optional.empty() : Optional.of(leaderEpoch), "");
  }

  @Override
  public String toString() {
    return topic() + " at " + position();
  }
}
