package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.Gap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/**
 * A move from an offset that the log no longer has to the first record that we cannot have seen.
 */
record Jump(TopicPartition partition, OffsetAndMetadata to, Gap gap) {
  static List<Jump> after(OffsetOutOfRangeException error, Consumer<?, ?> consumer) {
    Map<TopicPartition, OffsetAndMetadata> divergences =
        error instanceof LogTruncationException truncation
            ? truncation.divergentOffsets()
            : Map.of();
    Map<TopicPartition, Long> firsts = consumer.beginningOffsets(error.partitions());
    List<Jump> jumps = new ArrayList<>();
    error
        .offsetOutOfRangePartitions()
        .forEach(
            (partition, wanted) -> {
              long first = requireNonNull(firsts.get(partition));
              OffsetAndMetadata to =
                  divergences.getOrDefault(partition, new OffsetAndMetadata(first));
              jumps.add(
                  new Jump(
                      partition,
                      to,
                      wanted < first
                          ? deleted(partition, wanted, first)
                          : truncated(partition, wanted, to.offset())));
            });
    return jumps;
  }

  private static Gap deleted(TopicPartition partition, long wanted, long first) {
    return Gap.of(
        partition.topic(),
        "Kafka deleted offsets "
            + wanted
            + " to "
            + (first - 1)
            + " of "
            + partition
            + " before they were read. Raise the topic's retention, or consume faster.",
        first - wanted);
  }

  private static Gap truncated(TopicPartition partition, long wanted, long from) {
    return Gap.of(
        partition.topic(),
        partition
            + " no longer reaches offset "
            + wanted
            + " as it was written, as after an unclean leader election. Reading goes on from offset "
            + from
            + ".");
  }
}
