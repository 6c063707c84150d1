package dev.waybill.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.kafka.ClientProperties;
import dev.waybill.kafka.KafkaConnection;
import dev.waybill.kafka.KafkaProvider;
import dev.waybill.kafka.Records;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.kafka.CopyMark;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.Scan;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** One test's stream and topic, on the brokers that all these tests share. */
public final class Workload implements AutoCloseable {
  static final RedisBroker REDIS = LocalBrokers.forTests().redis(Map.of());
  public static final KafkaBroker KAFKA =
      LocalBrokers.forTests().kafka(Map.of("auto.create.topics.enable", "false"));
  static final String STREAMS_URL = "redis-streams://" + REDIS.address() + "?timeout=30s";
  public static final String KAFKA_URL =
      "kafka://" + KAFKA.address() + "?timeout=30s&fetch.max.wait.ms=50";
  static final Duration PATIENCE = Duration.ofSeconds(50);

  final String topic = "t-" + UUID.randomUUID();
  private final RedisServer redis = RedisServer.open(STREAMS_URL);
  private final Deque<Runnable> closers = new ArrayDeque<>();

  /** From the stream to Kafka, unless {@code choices} says otherwise. */
  Migration migration(UnaryOperator<MigrationBuilder> choices) {
    return migration(STREAMS_URL, KAFKA_URL, choices);
  }

  Migration migration(String from, String to, UnaryOperator<MigrationBuilder> choices) {
    Migration migration = choices.apply(Migration.of(from, to, topic)).build();
    closers.push(migration::close);
    return migration;
  }

  /** Three partitions, with {@code user} as the key and {@code n} as the value. */
  Migration keyed() {
    return migration(builder -> builder.partitions(3).keyField("user").valueField("n"));
  }

  Transport open(String url) {
    Transport transport = Transports.open(url);
    closers.push(transport::close);
    return transport;
  }

  Reply redis(Object... words) {
    return redis.call(topic, words);
  }

  /** Adds entries {@code n-0} as another client would, over ten keys. */
  void add(int from, int through) {
    Request request = new Request(1024);
    IntStream.rangeClosed(from, through)
        .forEach(n -> request.then("XADD", topic, n + "-0", "user", "u" + n % 10, "n", n));
    redis.send(topic, request).join().last();
  }

  /** What a read_committed consumer sees, partition after partition. */
  List<ConsumerRecord<byte[], byte[]>> records() {
    return recordsAfter(KafkaTopic::starts);
  }

  /** The values that a group would get. */
  List<String> owedOnKafka(String group) {
    return values(recordsAfter(kafka -> kafka.nextOffsets(group)));
  }

  static List<String> values(List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream().map(record -> new String(record.value(), UTF_8)).toList();
  }

  static List<String> numbers(int from, int through) {
    return IntStream.rangeClosed(from, through).mapToObj(Integer::toString).toList();
  }

  static Progress copy(Migration migration) {
    return migration.run(CopyOptions.BACKLOG, CopyListener.QUIET);
  }

  /** Follows on a thread of its own, until the migration is stopped. */
  static CompletableFuture<Progress> follow(Migration migration) {
    return CompletableFuture.supplyAsync(
        () -> migration.run(CopyOptions.FOLLOW, CopyListener.QUIET),
        task -> new Thread(task).start());
  }

  /** Asserts that Kafka has the numbers from 1 on, each once and each key's in order. */
  void assertCopiedOnceInOrder(int count) {
    List<ConsumerRecord<byte[], byte[]>> records = records();
    assertThat(records.size()).isEqualTo(count);
    assertThat(Set.copyOf(values(records)).equals(Set.copyOf(numbers(1, count)))).isTrue();
    records.stream()
        .collect(groupingBy(record -> Arrays.toString(record.key())))
        .values()
        .forEach(
            ofKey -> {
              assertThat(ofKey.stream().map(ConsumerRecord::partition).distinct()).hasSize(1);
              assertThat(values(ofKey).stream().mapToInt(Integer::parseInt).toArray()).isSorted();
            });
  }

  void produce(int partition, Message message) {
    produce(Records.toRecord(topic, partition, message));
  }

  /** Writes a record that passes for one that the copy wrote. */
  void forgeCopy(int partition, Message message) {
    CopyMark mark = CopyMark.now();
    Message marked = message.withHeader(mark.header().name(), mark.header().value());
    produce(
        new ProducerRecord<>(
            topic,
            partition,
            mark.timestamp(),
            message.key(),
            message.value(),
            Records.toRecord(topic, partition, marked).headers()));
  }

  private static void produce(ProducerRecord<byte[], byte[]> record) {
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(ClientProperties.of(KAFKA_URL).producer())) {
      KAFKA.answer(producer.send(record));
    }
  }

  void deleteRecordsBefore(int partition, long offset) {
    KAFKA.answer(
        KAFKA
            .admin()
            .deleteRecords(
                Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
            .all());
  }

  /** The stream's entries, each as its names and values joined by spaces. */
  List<String> entries() {
    return StreamEntry.ofRange(redis("XRANGE", topic, "-", "+")).stream()
        .map(
            entry ->
                entry.fields().stream().map(word -> new String(word, UTF_8)).collect(joining(" ")))
        .toList();
  }

  @Override
  public void close() {
    try (redis) {
      closers.forEach(Runnable::run);
    }
  }

  private List<ConsumerRecord<byte[], byte[]>> recordsAfter(
      Function<KafkaTopic, Map<TopicPartition, Long>> from) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    try (KafkaConnection kafka =
        KafkaConnection.connect(TransportUrl.parse(KAFKA_URL, new KafkaProvider()))) {
      KafkaTopic whole = new KafkaTopic(kafka, topic);
      Scan.forEach(
          whole,
          from.apply(whole),
          kafka.offsets(whole.partitions(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED),
          (partition, record) -> records.add(record));
    }
    records.sort(Comparator.comparingInt(ConsumerRecord::partition));
    return records;
  }
}
