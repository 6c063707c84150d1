package dev.waybill.migration.kafka;

import static java.util.Objects.requireNonNull;

import dev.waybill.kafka.Records;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Copies;
import dev.waybill.migration.copy.Layout;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.transport.Message;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One source's copies from all partitions, merged by id. It holds a few polls of each partition.
 */
final class MergedCopies implements Copies {
  private static final int ENOUGH = 500;

  private record Lane(TopicPartition partition, ArrayDeque<Stored> queue) {}

  private final String source;
  private final Layout layout;
  private final Scan scan;
  private final Map<TopicPartition, Lane> lanes = new HashMap<>();
  private final ArrayDeque<Lane> empty = new ArrayDeque<>();
  private final PriorityQueue<Lane> byNextId =
      new PriorityQueue<>(Comparator.comparing(lane -> lane.queue().getFirst().id()));

  MergedCopies(KafkaTopic topic, String source, Checkpoint checkpoint) {
    this.source = source;
    layout = checkpoint.layout();
    Map<TopicPartition, Long> ends = topic.ends(List.of(checkpoint));
    ends.keySet()
        .forEach(partition -> lanes.put(partition, new Lane(partition, new ArrayDeque<>())));
    empty.addAll(lanes.values());
    scan = new Scan(topic, topic.starts(), ends);
  }

  @Override
  public @Nullable Stored next() {
    for (Lane lane = empty.poll(); lane != null; lane = empty.poll()) {
      while (lane.queue().isEmpty() && !scan.isFinished(lane.partition())) {
        scan.poll(partition -> queueOf(partition).size() < ENOUGH, this::keep);
      }
      if (!lane.queue().isEmpty()) {
        byNextId.add(lane);
      }
    }
    Lane lowest = byNextId.poll();
    if (lowest == null) {
      return null;
    }
    empty.add(lowest);
    return lowest.queue().removeFirst();
  }

  @Override
  public void close() {
    scan.close();
  }

  private void keep(TopicPartition partition, ConsumerRecord<byte[], byte[]> record) {
    Message message = Records.toMessage(record);
    Origin origin = Origin.of(message);
    if (origin != null && origin.source().equals(source)) {
      boolean misplaced =
          layout.partitioner().partitionOf(message.key(), layout.partitions())
              != partition.partition();
      queueOf(partition).add(new Stored(origin.id(), message, misplaced));
    }
  }

  private ArrayDeque<Stored> queueOf(TopicPartition partition) {
    return requireNonNull(lanes.get(partition)).queue();
  }
}
