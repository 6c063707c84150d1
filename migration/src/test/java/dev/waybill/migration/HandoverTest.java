package dev.waybill.migration;

import static dev.waybill.migration.Workload.KAFKA;
import static dev.waybill.migration.Workload.KAFKA_URL;
import static dev.waybill.migration.Workload.STREAMS_URL;
import static dev.waybill.migration.Workload.copy;
import static dev.waybill.migration.Workload.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.waybill.kafka.ClientProperties;
import dev.waybill.kafka.KafkaConnection;
import dev.waybill.kafka.KafkaProvider;
import dev.waybill.kafka.Records;
import dev.waybill.migration.Handover.Outcome;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.kafka.GroupMove;
import dev.waybill.migration.kafka.GroupMover;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.StateTopic;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.redis.streams.Partition;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HandoverTest {
  private static final HandoverOptions STRICT = HandoverOptions.repeatingAtMost(0);
  private static final HandoverOptions LENIENT = HandoverOptions.repeatingAtMost(Long.MAX_VALUE);

  @AutoClose private final Workload work = new Workload();
  private final String group = work.topic + "-group";

  @Test
  void cutoverKeepsPendingEntriesAndCountsWhatComesAgain() {
    work.add(1, 60);
    handleOnRedis(40, 13);
    Migration migration = work.keyed();
    copy(migration);
    int partition = Partitioner.MURMUR2.partitionOf("u3".getBytes(UTF_8), 3);
    List<String> again =
        IntStream.rangeClosed(14, 40)
            .filter(
                n ->
                    Partitioner.MURMUR2.partitionOf(("u" + n % 10).getBytes(UTF_8), 3) == partition)
            .mapToObj(Integer::toString)
            .toList();

    assertThat(cutover(migration, new HandoverOptions(100, true, Duration.ZERO)))
        .extracting(Handover::outcome, Handover::redelivered)
        .containsExactly(Outcome.WOULD_MOVE, (long) again.size());
    assertThat(cutover(migration, HandoverOptions.repeatingAtMost(again.size() - 1)).notes().get(0))
        .contains("--max-redeliver " + again.size());
    assertThat(work.owedOnKafka(group)).as("nothing was committed").hasSize(60);
    assertThat(cutover(migration, HandoverOptions.repeatingAtMost(again.size())).outcome())
        .isEqualTo(Outcome.MOVED);

    assertThat(work.owedOnKafka(group))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(List.of("13"), again, numbers(41, 60)).flatMap(List::stream).toList());
    assertThat(migration.status().groups())
        .extracting(Status.Group::side)
        .containsExactly(Status.Home.KAFKA);
    assertThat(String.join("\n", migration.status().next()))
        .contains("All is copied.", "Every group has moved.", "migrate rollback")
        .doesNotContain("migrate cutover");

    handleOnKafka(21 + again.size());
    assertThat(cutover(migration, LENIENT).outcome()).isEqualTo(Outcome.ALREADY_THERE);
    assertThat(work.owedOnKafka(group)).isEmpty();
  }

  @Test
  void cutoverRefusesGroupThatIsAheadOfTheCopyOrStillRunning() {
    work.add(1, 10);
    Migration migration = work.keyed();
    copy(migration);
    work.add(11, 20);
    handleOnRedis(15);
    assertThat(cutover(migration, new HandoverOptions(0, false, Duration.ZERO)).notes().get(0))
        .contains("has not passed");
    copy(migration);

    try (Receiver member = work.open(KAFKA_URL).receiver(Subscription.shared(work.topic, group))) {
      assertThat(member.renew()).isEmpty();
      assertThat(cutover(migration, STRICT).notes().get(0)).contains("still moving on Kafka");
    }
    CompletableFuture<Handover> attempt =
        CompletableFuture.supplyAsync(
            () -> cutover(migration, STRICT), task -> new Thread(task).start());
    while (!attempt.isDone()) {
      work.redis("XCLAIM", work.topic, group, "busy", 0, "1-0", "FORCE", "JUSTID");
    }
    assertThat(attempt.join().notes().get(0))
        .containsPattern("still (moving on|reading from) Redis");
    assertThatThrownBy(() -> migration.cutover(List.of(group + "x"), STRICT))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Did you mean");
  }

  @Test
  void cutoverRefusesWhenKafkaHasLostWhatTheGroupStillNeeds() {
    work.add(1, 10);
    handleOnRedis(3);
    Migration migration = work.migration(builder -> builder.partitions(1));
    copy(migration);
    work.deleteRecordsBefore(0, 5);

    assertThat(cutover(migration, LENIENT).notes().get(0)).contains("no longer has 2 entries");
  }

  @Test
  void rollbackReturnsKafkasOwnRecordsWithNoLoopAndAllowsAnotherCutover() {
    work.add(1, 10);
    handleOnRedis(4, 2);
    Migration migration =
        work.migration(builder -> builder.partitions(1).keyField("user").valueField("n"));
    copy(migration);
    cutover(migration, LENIENT);
    IntStream.rangeClosed(11, 14)
        .forEach(n -> work.produce(0, Message.of("u" + n % 10, "" + n).withHeader("trace", "t")));
    handleOnKafka(11);

    assertThat(rollback(migration, new HandoverOptions(0, true, Duration.ZERO)).carriedBack())
        .isEqualTo(4);
    assertThat(work.entries()).hasSize(10);
    Rollback rollback = rollback(migration, STRICT);

    assertThat(rollback.carriedBack()).isEqualTo(4);
    assertThat(rollback.groups())
        .extracting(Handover::outcome, Handover::redelivered)
        .containsExactly(tuple(Outcome.MOVED, 0L));
    assertThat(work.entries()).hasSize(14).endsWith("n 14 trace t user u4");
    assertThat(work.redis("XPENDING", work.topic, group).at(0).number()).isZero();
    StreamEntry next =
        StreamEntry.ofRead(
                work.redis(
                    "XREADGROUP",
                    "GROUP",
                    group,
                    "c",
                    "COUNT",
                    1,
                    "NOACK",
                    "STREAMS",
                    work.topic,
                    ">"))
            .get(0);
    assertThat(next.message().header("n").orElseThrow().text()).isEqualTo("13");

    assertThat(migration.rollback(List.of(group), STRICT, CopyOptions.BACKLOG, CopyListener.QUIET))
        .isEqualTo(new Rollback(0, 0, List.of(Handover.alreadyThere(group))));
    assertThat(migration.status().lag()).as("what came from Kafka").hasValue(0);
    work.redis("XADD", work.topic, "*", "user", "u5", "n", "15");
    assertThat(migration.status().lag()).hasValue(1);
    assertThat(copy(migration))
        .extracting(Progress::copied, Progress::passedOver)
        .containsExactly(1L, 4L);
    assertThat(migration.verify(Duration.ZERO).ok()).isTrue();
    assertThat(cutover(migration, STRICT).outcome()).isEqualTo(Outcome.MOVED);
    assertThat(work.owedOnKafka(group)).containsExactly("14", "15");
  }

  @Test
  void rollbackStopsBeforeTheEarliestUnhandledEntryOfAnyPartition() {
    work.add(1, 30);
    handleOnRedis(0);
    Migration migration = work.keyed();
    copy(migration);
    cutover(migration, STRICT);
    handleOnKafka(30);
    ConsumerRecord<byte[], byte[]> unhandled =
        work.records().stream()
            .filter(record -> new String(record.value(), UTF_8).equals("20"))
            .findFirst()
            .orElseThrow();
    KAFKA.answer(
        KAFKA
            .admin()
            .alterConsumerGroupOffsets(
                group,
                Map.of(
                    new TopicPartition(work.topic, unhandled.partition()),
                    new OffsetAndMetadata(unhandled.offset())))
            .all());
    int owed = work.owedOnKafka(group).size();
    work.add(31, 32);

    assertThat(rollback(migration, LENIENT).groups())
        .extracting(Handover::redelivered)
        .containsExactly(11L - owed);
    assertThat(
            StreamEntry.ofRead(
                work.redis("XREADGROUP", "GROUP", group, "c", "STREAMS", work.topic, ">")))
        .extracting(entry -> Long.toString(entry.id().millis()))
        .isEqualTo(numbers(20, 32));
  }

  @Test
  void rollbackRefusesWhenTheStreamHasTrimmedWhatTheGroupStillNeeds() {
    work.add(1, 10);
    handleOnRedis(2);
    Migration migration = work.keyed();
    copy(migration);
    cutover(migration, STRICT);
    work.redis("XTRIM", work.topic, "MAXLEN", 5);

    assertThat(rollback(migration, LENIENT).groups().get(0).notes().get(0))
        .contains("trimmed or deleted 3 entries");
  }

  @Test
  void rollbackRefusesWhenAnEntryThatTheGroupNeedsWasDeleted() {
    Migration migration = cutOverAfterOneOfThree();
    work.redis("XDEL", work.topic, "2-0");

    assertThat(rollback(migration, LENIENT).groups().get(0).notes().get(0))
        .contains("deleted 1 entry");
  }

  @Test
  void rollbackOutwaitsAnOpenTransactionForTheRecordsBehindIt() {
    Migration migration = cutOverAfterOneOfThree();
    Map<String, Object> properties =
        ClientProperties.of(KAFKA_URL + "&transaction.timeout.ms=4000").producer();
    properties.put("transactional.id", group);
    KafkaProducer<byte[], byte[]> abandoned = new KafkaProducer<>(properties);
    abandoned.initTransactions();
    abandoned.beginTransaction();
    KAFKA.answer(abandoned.send(new ProducerRecord<>(work.topic, new byte[1])));
    abandoned.close(Duration.ZERO);
    work.produce(0, Message.of("u4", "4"));

    assertThat(rollback(migration, STRICT))
        .extracting(Rollback::carriedBack, Rollback::leftInKafka)
        .containsExactly(1L, 0L);
  }

  @Test
  void republishedCopyIsCarriedBackAndDoesNotRewindTheGroup() {
    Migration migration = cutOverAfterOneOfThree();
    handleOnKafka(2);
    work.produce(0, Records.toMessage(work.records().get(0)));

    Rollback rollback = rollback(migration, STRICT);

    assertThat(rollback.carriedBack()).isEqualTo(1);
    assertThat(rollback.groups().get(0).position()).containsValue("3-0");
    assertThat(cutover(migration, STRICT).outcome()).isEqualTo(Outcome.MOVED);
    assertThat(work.owedOnKafka(group)).containsExactly("1");
  }

  @Test
  void republishedCopyAmongLaterCopiesIsCarriedBack() {
    Migration migration = cutOverAfterOneOfThree();
    work.produce(0, Records.toMessage(work.records().get(1)).withHeader("attempt", "2"));
    work.add(4, 5);
    copy(migration);

    assertThat(rollback(migration, STRICT).carriedBack()).isEqualTo(1);
    assertThat(work.entries()).hasSize(6).last().asString().contains("n 2 ", "attempt 2");
  }

  @Test
  void groupThatWentOnAfterAHalfDoneRollbackIsMovedAnew() {
    Migration migration = cutOverAfterOneOfThree();
    try (KafkaConnection kafka =
        KafkaConnection.connect(TransportUrl.parse(KAFKA_URL, new KafkaProvider()))) {
      KafkaTopic topic = new KafkaTopic(kafka, work.topic);
      GroupMove cutover = new StateTopic(topic).moves().get(group);
      rollback(migration, STRICT);
      // As if it had been killed after its step on Redis.
      try (GroupMover mover = new GroupMover(topic, group)) {
        mover.commit(cutover, Map.of());
      }
    }
    handleOnKafka(2);

    rollback(migration, STRICT);

    assertThat(migration.status().groups())
        .extracting(Status.Group::position)
        .containsExactly("3-0");
  }

  @Test
  void groupThatHasHandledAllIsCommittedRightAfterTheLastRecord() {
    work.add(1, 3);
    handleOnRedis(3);
    Migration migration = work.migration(builder -> builder.partitions(1));
    copy(migration);

    assertThat(cutover(migration, STRICT).position()).containsValue("3");
  }

  @Test
  void partitionedStreamsMoveTogetherAndComeBackByKey() {
    String partitioned = STREAMS_URL + "&partitions=2";
    Transport redis = work.open(partitioned);
    redis.receiver(Subscription.shared(work.topic, group)).close();
    IntStream.rangeClosed(1, 20)
        .forEach(n -> redis.publisher(work.topic).publish(Message.of("u" + n % 10, "" + n)).join());
    Migration migration = work.migration(partitioned, KAFKA_URL, builder -> builder.partitions(3));
    copy(migration);
    work.assertCopiedOnceInOrder(20);
    assertThat(cutover(migration, STRICT).outcome()).isEqualTo(Outcome.MOVED);
    handleOnKafka(20);
    Publisher onKafka = work.open(KAFKA_URL).publisher(work.topic);
    IntStream.rangeClosed(21, 30)
        .forEach(n -> onKafka.publish(Message.of("u" + n % 10, "" + n)).join());

    assertThat(rollback(migration, STRICT).carriedBack()).isEqualTo(10);

    assertThat(redis.inspect(work.topic).groups())
        .extracting(Inspection.Group::lag)
        .containsExactly(OptionalLong.of(10));
    assertThat(StreamEntry.ofRange(work.redis("XRANGE", work.topic + ":1", "-", "+")))
        .isNotEmpty()
        .allMatch(entry -> Partition.numberFor(entry.message().key(), 2) == 1);
  }

  private Migration cutOverAfterOneOfThree() {
    work.add(1, 3);
    handleOnRedis(1);
    Migration migration =
        work.migration(builder -> builder.partitions(1).keyField("user").valueField("n"));
    copy(migration);
    cutover(migration, STRICT);
    return migration;
  }

  private Handover cutover(Migration migration, HandoverOptions options) {
    return migration.cutover(List.of(group), options).get(0);
  }

  private static Rollback rollback(Migration migration, HandoverOptions options) {
    return migration.rollback(List.of(), options, CopyOptions.BACKLOG, CopyListener.QUIET);
  }

  /** Makes the group, delivers the first entries to it and acknowledges all but those given. */
  private void handleOnRedis(int delivered, Integer... pending) {
    work.redis("XGROUP", "CREATE", work.topic, group, "0");
    if (delivered > 0) {
      work.redis("XREADGROUP", "GROUP", group, "c", "COUNT", delivered, "STREAMS", work.topic, ">");
      work.redis(
          "XACK",
          work.topic,
          group,
          IntStream.rangeClosed(1, delivered)
              .filter(n -> !List.of(pending).contains(n))
              .mapToObj(n -> n + "-0")
              .toList());
    }
  }

  private void handleOnKafka(int count) {
    try (Receiver receiver =
        work.open(KAFKA_URL).receiver(Subscription.shared(work.topic, group))) {
      List<Delivery> got = new ArrayList<>();
      while (got.size() < count) {
        got.addAll(receiver.fetch(Duration.ofSeconds(1)).deliveries());
      }
      receiver.acknowledge(got.subList(0, count));
    }
  }
}
