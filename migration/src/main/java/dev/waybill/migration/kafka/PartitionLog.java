package dev.waybill.migration.kafka;

import dev.waybill.migration.copy.Log;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.Source;
import dev.waybill.redis.streams.EntryId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** A partition, below an offset. */
public record PartitionLog(
    KafkaTopic topic,
    TopicPartition partition,
    long endOffset,
    Predicate<ConsumerRecord<byte[], byte[]>> wanted)
    implements Log {
  @Override
  public String name() {
    return KafkaPartitions.nameOf(partition);
  }

  @Override
  public EntryId end() {
    return new EntryId(Math.max(0, endOffset - 1), 0);
  }

  @Override
  public boolean isCopiedAt(Position position) {
    return nextAt(position) >= endOffset;
  }

  @Override
  public long lostAfter(Position position) {
    return Math.max(0, topic.starts().getOrDefault(partition, 0L) - nextAt(position));
  }

  @Override
  public Source reread() {
    Source source = new KafkaSource(topic, wanted, Optional.of(Map.of(partition, endOffset)), true);
    source.resume(Optional.empty());
    return source;
  }

  /** Compaction can drop any record. */
  @Override
  public boolean mayHaveDropped(EntryId id) {
    return true;
  }

  private long nextAt(Position position) {
    return KafkaSource.offsetsIn(position, topic.name()).getOrDefault(partition, 0L);
  }
}
