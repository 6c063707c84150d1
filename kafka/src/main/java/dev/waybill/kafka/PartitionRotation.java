package dev.waybill.kafka;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.apache.kafka.common.PartitionInfo;

/**
 * Gives a topic's partitions turns at the messages with no key. Its sender guards it.
 *
 * <p>The producer's own turns last for {@code batch.size} bytes, which with our large batches would
 * give thousands of jobs in a row to one worker.
 */
final class PartitionRotation {
  /** As with Kafka's default batch. */
  private static final int TURN_BYTES = 16 << 10;

  private static final int RECORD_OVERHEAD = 8;

  private final Supplier<List<PartitionInfo>> metadata;
  // Or every short-lived publisher would write to the same partition.
  private int turn = ThreadLocalRandom.current().nextInt();
  private int partition;
  private long bytesLeft;

  PartitionRotation(Supplier<List<PartitionInfo>> metadata) {
    this.metadata = metadata;
  }

  int partitionFor(long size) {
    if (bytesLeft <= 0) {
      List<PartitionInfo> all = metadata.get();
      List<PartitionInfo> led = all.stream().filter(each -> each.leader() != null).toList();
      List<PartitionInfo> candidates = led.isEmpty() ? all : led;
      partition = candidates.get(Math.floorMod(turn++, candidates.size())).partition();
      bytesLeft = TURN_BYTES;
    }
    bytesLeft -= size + RECORD_OVERHEAD;
    return partition;
  }
}
