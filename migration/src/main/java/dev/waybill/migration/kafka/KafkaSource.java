package dev.waybill.migration.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.waybill.kafka.Deadline;
import dev.waybill.kafka.Records;
import dev.waybill.migration.MigrationException;
import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic's committed records with no group. Its position is each partition's next offset.
 */
public final class KafkaSource implements Source {
  private static final Duration END_REFRESH = Duration.ofSeconds(1);

  private final KafkaTopic topic;
  private final Predicate<ConsumerRecord<byte[], byte[]>> wanted;
  private final Optional<Map<TopicPartition, Long>> limits;
  private final boolean acceptMissing;
  private final Map<TopicPartition, Long> next = new HashMap<>();
  private Map<TopicPartition, Long> ends = Map.of();
  private Deadline endsExpire = Deadline.after(Duration.ZERO);
  private @Nullable Consumer<byte[], byte[]> consumer;

  /**
   * Records that are not {@code wanted} are passed over.
   *
   * @param limits if given, it reads only these partitions, and only below these offsets
   */
  public KafkaSource(
      KafkaTopic topic,
      Predicate<ConsumerRecord<byte[], byte[]>> wanted,
      Optional<Map<TopicPartition, Long>> limits,
      boolean acceptMissing) {
    this.topic = topic;
    this.wanted = wanted;
    this.limits = limits;
    this.acceptMissing = acceptMissing;
  }

  /** The next offset of each partition that a position names. */
  public static Map<TopicPartition, Long> offsetsIn(Position position, String topic) {
    return Stream.of(position.at().split(",", -1))
        .map(each -> each.split(":", -1))
        .collect(
            toMap(
                parts -> new TopicPartition(topic, Integer.parseInt(parts[0])),
                parts -> Long.valueOf(parts[1])));
  }

  @Override
  public void resume(Optional<Position> committed) {
    close();
    next.clear();
    next.putAll(
        committed.map(position -> offsetsIn(position, topic.name())).orElseGet(topic::starts));
    endsExpire = Deadline.after(Duration.ZERO);
    consumer = topic.kafka().consumer(topic.readerProperties());
  }

  @Override
  public Batch read() {
    Consumer<byte[], byte[]> reader = requireNonNull(consumer, "Resume first.");
    if (endsExpire.passed() || remaining() == 0) {
      refreshEnds(reader);
    }
    Map<TopicPartition, Long> before = new HashMap<>(next);
    List<Entry> entries = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    try {
      if (remaining() > 0) {
        poll(reader, entries);
      }
    } catch (OffsetOutOfRangeException e) {
      e.offsetOutOfRangePartitions()
          .forEach((partition, offset) -> gaps.add(overtaken(reader, partition, offset)));
    } catch (KafkaException e) {
      throw topic.kafka().failure("read '" + topic.name() + "'", e);
    }
    return new Batch(
        entries,
        read -> Optional.of(after(before, entries.subList(0, read))),
        position(next),
        remaining(),
        gaps);
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
      consumer = null;
    }
  }

  private void refreshEnds(Consumer<byte[], byte[]> reader) {
    // Asked even when there are limits, since it is what notices a broker that has gone.
    ends = new HashMap<>(topic.writtenEnds());
    limits.ifPresent(
        given ->
            ends.replaceAll((partition, end) -> Math.min(end, given.getOrDefault(partition, 0L))));
    endsExpire = Deadline.after(END_REFRESH);
    if (!reader.assignment().equals(ends.keySet())) {
      reader.assign(ends.keySet());
      ends.keySet()
          .forEach(
              partition -> reader.seek(partition, next.computeIfAbsent(partition, added -> 0L)));
    }
  }

  private void poll(Consumer<byte[], byte[]> reader, List<Entry> entries) {
    reader.pause(reader.assignment());
    List<TopicPartition> behind =
        ends.keySet().stream().filter(partition -> behind(partition) > 0).toList();
    reader.resume(behind);
    ConsumerRecords<byte[], byte[]> records = reader.poll(Duration.ofMillis(50));
    for (TopicPartition partition : behind) {
      long end = ends.getOrDefault(partition, 0L);
      String name = KafkaPartitions.nameOf(partition);
      for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
        if (record.offset() < end) {
          Message message = Records.toMessage(record);
          entries.add(
              new Entry(
                  name,
                  new EntryId(record.offset(), 0),
                  record.timestamp(),
                  message,
                  null,
                  !wanted.test(record)));
        }
      }
      long position = reader.position(partition);
      if (position > end) {
        reader.seek(partition, end);
      }
      next.put(partition, Math.min(position, end));
    }
  }

  private String overtaken(Consumer<byte[], byte[]> reader, TopicPartition partition, long offset) {
    long first = topic.starts().getOrDefault(partition, 0L);
    if (first <= offset) {
      throw new MigrationException(
          partition
              + " no longer reaches offset "
              + offset
              + ": it was truncated or made again. Copy it to a new stream.");
    }
    String what =
        "Retention overtook the copy: offsets "
            + offset
            + " to "
            + (first - 1)
            + " of "
            + partition
            + " were deleted before they were copied.";
    if (!acceptMissing) {
      throw new MigrationException(
          what + " Raise the topic's retention. To go on without them, add --accept-missing.");
    }
    reader.seek(partition, first);
    next.put(partition, first);
    return what;
  }

  private long behind(TopicPartition partition) {
    return Math.max(0, ends.getOrDefault(partition, 0L) - next.getOrDefault(partition, 0L));
  }

  private long remaining() {
    return ends.keySet().stream().mapToLong(this::behind).sum();
  }

  private Position after(Map<TopicPartition, Long> before, List<Entry> read) {
    Map<TopicPartition, Long> offsets = new HashMap<>(before);
    read.forEach(
        entry ->
            offsets.put(
                new TopicPartition(topic.name(), KafkaPartitions.numberIn(entry.source())),
                entry.id().millis() + 1));
    return position(offsets);
  }

  /** Next offsets as a position. */
  public static Position position(Map<TopicPartition, Long> offsets) {
    return new Position(
        offsets.entrySet().stream()
            .sorted(Comparator.comparingInt(each -> each.getKey().partition()))
            .map(each -> each.getKey().partition() + ":" + each.getValue())
            .collect(joining(",")),
        0);
  }
}
