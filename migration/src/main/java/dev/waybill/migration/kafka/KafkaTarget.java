package dev.waybill.migration.kafka;

import static java.util.Objects.requireNonNull;

import dev.waybill.kafka.Deadline;
import dev.waybill.migration.MigrationException;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Copies;
import dev.waybill.migration.copy.Layout;
import dev.waybill.migration.copy.Target;
import dev.waybill.migration.mapping.BatchDigest;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Message;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Writes records and their checkpoint in one transaction. */
public final class KafkaTarget implements Target {
  private static final Duration TRANSACTION_LENGTH = Duration.ofMillis(500);
  private static final int DEFAULT_LIMIT = 1_048_588;
  private static final int BATCH_AND_RECORD_OVERHEAD =
      61 + 31 + BatchDigest.HEADER_SIZE + CopyMark.SIZE;
  private static final int HEADER_OVERHEAD = 10;

  private final KafkaTopic topic;
  private final StateTopic state;
  private final String source;
  private final Partitioner partitioner;
  private int partitions;
  private int limit;
  private @Nullable Producer<byte[], byte[]> producer;
  private @Nullable Deadline transactionEnd;
  private CopyMark mark = CopyMark.now();
  private AtomicLongArray ends = new AtomicLongArray(0);
  private Callback noteEnd = (stored, error) -> {};

  public KafkaTarget(KafkaTopic topic, String source, Partitioner partitioner) {
    this.topic = topic;
    this.state = new StateTopic(topic);
    this.source = source;
    this.partitioner = partitioner;
  }

  @Override
  public Optional<Checkpoint> checkpoint() {
    return state.checkpoint(source, false);
  }

  /** What the topic shows of a copy that keeps no checkpoint here, as one by Kafka Connect does. */
  public Optional<Checkpoint> checkpointFromRecords(Mapping mapping, boolean ownFields) {
    LongAdder copies = new LongAdder();
    AtomicReference<EntryId> last = new AtomicReference<>(EntryId.ZERO);
    if (topic.exists()) {
      Scan.forEach(
          topic,
          topic.starts(),
          topic.ends(List.of()),
          (partition, record) -> {
            Origin origin = CopyMark.originOf(record);
            if (origin != null && origin.source().equals(source)) {
              copies.increment();
              last.accumulateAndGet(origin.id(), BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
          });
    }
    return copies.sum() == 0
        ? Optional.empty()
        : Optional.of(
            Checkpoint.inferred(
                layout(mapping), requireNonNull(last.get()), copies.sum(), ownFields));
  }

  @Override
  public Optional<Checkpoint> claim(String owner) {
    close();
    TopicDescription description = topic.describe();
    state.create(description);
    partitions = description.partitions().size();
    limit =
        Integer.parseInt(
            topic
                .kafka()
                .topicConfig(topic.name())
                .getOrDefault("max.message.bytes", Integer.toString(DEFAULT_LIMIT)));
    AtomicLongArray written = new AtomicLongArray(partitions);
    ends = written;
    noteEnd =
        (stored, error) -> {
          if (error == null) {
            written.lazySet(stored.partition(), stored.offset() + 1);
          }
        };
    producer = Transactions.fence(topic, producerProperties());
    Optional<Checkpoint> checkpoint = state.checkpoint(source, true);
    if (checkpoint.isEmpty()
        && checkpointFromRecords(new Mapping(Optional.empty(), Optional.empty()), false)
            .isPresent()) {
      throw new MigrationException(
          "The topic '"
              + topic.name()
              + "' already holds copies of "
              + source
              + " but no checkpoint, so copying would repeat them."
              + " If Kafka Connect makes them, let it go on. Otherwise copy to a new topic with --to-topic.");
    }
    return checkpoint;
  }

  @Override
  public Layout layout(Mapping mapping) {
    TopicDescription description = topic.describe();
    return new Layout(
        mapping.keyField(),
        mapping.valueField(),
        partitioner,
        description.partitions().size(),
        description.topicId().toString());
  }

  @Override
  public void check(Message message) {
    checkSize(message, topic.name(), limit);
  }

  /**
   * Throws {@link UnfitEntryException} unless a batch of this one message stays within the limit.
   */
  public static void checkSize(Message message, String topic, int limit) {
    long size =
        message.size()
            + BATCH_AND_RECORD_OVERHEAD
            + (long) HEADER_OVERHEAD * message.headers().size();
    if (size > limit) {
      throw new UnfitEntryException(
          "is too large: it needs "
              + size
              + " bytes as a record, and '"
              + topic
              + "' takes "
              + limit,
          "Raise the topic's max.message.bytes with kafka-configs.sh and run again");
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send does.
  public void add(Entry origin, Message message) {
    try {
      begun()
          .send(
              mark.record(
                  topic.name(), partitioner.partitionOf(message.key(), partitions), message),
              noteEnd);
    } catch (KafkaException e) {
      throw failure(e);
    }
  }

  @Override
  public boolean isFull() {
    return transactionEnd != null && transactionEnd.passed();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send does.
  public Checkpoint commit(Checkpoint checkpoint) {
    try {
      Producer<byte[], byte[]> open = begun();
      Transactions.flush(open, Transactions.TIMEOUT);
      Map<Integer, Long> reached = new TreeMap<>(checkpoint.ends());
      IntStream.range(0, partitions)
          .filter(partition -> ends.get(partition) > 0)
          .forEach(partition -> reached.put(partition, ends.get(partition)));
      Checkpoint stored = checkpoint.withEnds(reached);
      open.send(state.record(source, stored));
      Transactions.commit(open);
      transactionEnd = null;
      return stored;
    } catch (KafkaException e) {
      throw failure(e);
    }
  }

  @Override
  public Copies copiesOf(String name, Checkpoint checkpoint) {
    return topic.exists() ? new MergedCopies(topic, name, checkpoint) : () -> null;
  }

  /** An orderly close aborts the open transaction, which would otherwise hold consumers back. */
  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ofSeconds(2));
    }
    producer = null;
    transactionEnd = null;
  }

  private Map<String, Object> producerProperties() {
    Map<String, Object> properties = Transactions.properties(topic, "copy:" + source);
    int batchSize = topic.kafka().properties().batchBytes(partitions);
    properties.put(ProducerConfig.BATCH_SIZE_CONFIG, Math.min(limit, batchSize));
    // Nobody sees a record before the commit, which flushes.
    properties.put(ProducerConfig.LINGER_MS_CONFIG, 100);
    properties.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 5);
    properties.put(
        ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
        Integer.parseInt(
                String.valueOf(properties.get(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)).strip())
            + (int) Transactions.TIMEOUT.toMillis());
    properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Math.max(limit, 4 << 20));
    properties.put(ProducerConfig.BUFFER_MEMORY_CONFIG, Math.max(2L * limit, 32L << 20));
    return properties;
  }

  private Producer<byte[], byte[]> begun() {
    Producer<byte[], byte[]> claimed = requireNonNull(producer, "Claim the target first.");
    if (transactionEnd == null) {
      claimed.beginTransaction();
      mark = CopyMark.now();
      transactionEnd = Deadline.after(TRANSACTION_LENGTH);
    }
    return claimed;
  }

  private TransportException failure(KafkaException cause) {
    return topic.kafka().failure("write to '" + topic.name() + "'", cause);
  }
}
