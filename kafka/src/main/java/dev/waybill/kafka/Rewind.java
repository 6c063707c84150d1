package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.TransportException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Sets a stopped group's commits in one topic. */
final class Rewind {
  private final KafkaConnection kafka;
  private final List<TopicPartition> partitions;

  Rewind(KafkaConnection kafka, List<TopicPartition> partitions) {
    this.kafka = kafka;
    this.partitions = partitions;
  }

  void move(String group, RewindTarget target) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    offsetsOf(target)
        .forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    if (!kafka.members(group).isEmpty()) {
      throw new TransportException(
          "The group '"
              + group
              + "' on "
              + kafka
              + " still has members. Stop them, then rewind it.");
    }
    kafka.await(
        "rewind the group '" + group + "'",
        kafka.admin().alterConsumerGroupOffsets(group, offsets).all());
  }

  private Map<TopicPartition, Long> offsetsOf(RewindTarget target) {
    if (target instanceof RewindTarget.Oldest) {
      return kafka.starts(partitions);
    }
    // The ends come first, so that a message published between the two questions is not skipped.
    Map<TopicPartition, Long> ends = kafka.ends(partitions);
    if (target instanceof RewindTarget.Time time) {
      OffsetSpec first = OffsetSpec.forTimestamp(Math.max(0, time.time().toEpochMilli()));
      Map<TopicPartition, Long> offsets =
          new HashMap<>(kafka.offsets(partitions, first, IsolationLevel.READ_COMMITTED));
      offsets.replaceAll(
          (partition, offset) -> offset < 0 ? requireNonNull(ends.get(partition)) : offset);
      return offsets;
    }
    Map<TopicPartition, Long> offsets =
        Positions.parse(((RewindTarget.Position) target).position(), partitions);
    offsets.forEach(
        (partition, offset) -> {
          long end = requireNonNull(ends.get(partition));
          if (offset > end) {
            throw new IllegalArgumentException(
                partition
                    + " ends at offset "
                    + end
                    + ", so it has no position "
                    + offset
                    + ". Give an earlier one.");
          }
        });
    return offsets;
  }
}
