package dev.waybill.migration.kafka;

import static java.util.Objects.requireNonNull;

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
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One source's copies from all partitions, merged by id. It holds a few polls of each partition.
 */
final class MergedCopies implements Copies {
  private static final int ENOUGH = 500;
  private static final long MOST_BYTES = 16 << 20;

  private record Lane(TopicPartition partition, ArrayDeque<Stored> queue, AtomicLong bytes) {}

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
        .forEach(
            partition ->
                lanes.put(partition, new Lane(partition, new ArrayDeque<>(), new AtomicLong())));
    empty.addAll(lanes.values());
    scan = new Scan(topic, topic.starts(), ends);
  }

  @Override
  public @Nullable Stored next() {
    for (Lane lane = empty.poll(); lane != null; lane = empty.poll()) {
      while (lane.queue().isEmpty() && !scan.isFinished(lane.partition())) {
        scan.poll(this::hasRoom, this::keep);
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
    Stored next = lowest.queue().removeFirst();
    lowest.bytes().addAndGet(-next.message().size());
    return next;
  }

  @Override
  public void close() {
    scan.close();
  }

  private void keep(TopicPartition partition, ConsumerRecord<byte[], byte[]> record) {
    Message message = CopyMark.copiedMessage(record);
    Origin origin = message == null ? null : Origin.of(message);
    if (message != null && origin != null && origin.source().equals(source)) {
      boolean misplaced =
          layout.partitioner().partitionOf(message.key(), layout.partitions())
              != partition.partition();
      Lane lane = requireNonNull(lanes.get(partition));
      lane.queue().add(new Stored(origin.id(), message, misplaced));
      lane.bytes().addAndGet(message.size());
    }
  }

  private boolean hasRoom(TopicPartition partition) {
    Lane lane = requireNonNull(lanes.get(partition));
    return lane.queue().size() < ENOUGH && lane.bytes().get() < MOST_BYTES / lanes.size();
  }
}
