package dev.waybill.migration;

import static dev.waybill.migration.Workload.KAFKA;
import static dev.waybill.migration.Workload.KAFKA_URL;
import static dev.waybill.migration.Workload.PATIENCE;
import static dev.waybill.migration.Workload.REDIS;
import static dev.waybill.migration.Workload.STREAMS_URL;
import static dev.waybill.migration.Workload.copy;
import static dev.waybill.migration.Workload.follow;
import static dev.waybill.migration.Workload.numbers;
import static dev.waybill.migration.Workload.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.process.Command;
import dev.waybill.kafka.Records;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Findings.Fault;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.kafka.StateTopic;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.migration.redis.ListSource;
import dev.waybill.redis.common.TopicKeys;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyTest {
  private static final String LIST_URL = "redis-list://" + REDIS.address();

  @AutoClose private final Workload work = new Workload();

  @Test
  void ourOwnMessagesArriveTheSameWithTheirOrigin() {
    List<Message> sent =
        List.of(
            Message.of("k", new byte[] {(byte) 0xff, 0})
                .withHeader("value", "a")
                .withHeader("é", "1")
                .withHeader("é", "2"),
            Message.of(new byte[0]),
            Message.of("k", "").withHeader("only", "a header"));
    Publisher publisher = work.open(STREAMS_URL).publisher(work.topic);
    List<String> ids =
        sent.stream()
            .map(message -> publisher.publish(message).join().position().orElseThrow())
            .toList();

    copy(work.migration(builder -> builder.partitions(1)));

    List<ConsumerRecord<byte[], byte[]>> records = work.records();
    assertThat(records.stream().map(Records::toMessage))
        .isEqualTo(
            IntStream.range(0, sent.size())
                .mapToObj(
                    i ->
                        sent.get(i)
                            .withHeader("waybill.source", "redis-streams:" + work.topic)
                            .withHeader("waybill.source.id", ids.get(i))
                            .withHeader("waybill.source.time", ids.get(i).replaceFirst("-.*", ""))
                            .withHeader("waybill.source.copied", "" + records.get(i).timestamp()))
                .toList());
  }

  @Test
  void runningAgainCopiesOnlyWhatIsNewAndLeavesRedisAlone() {
    work.add(1, 50);
    work.redis("XGROUP", "CREATE", work.topic, "g", "10");
    assertThat(copy(work.keyed()).copied()).isEqualTo(50);
    work.add(51, 60);
    byte[] before = work.redis("DUMP", work.topic).bytes();

    assertThat(copy(work.keyed())).isEqualTo(new Progress(10, 60, 0, 0, 0, 0));
    assertThat(copy(work.keyed()).copied()).isZero();

    work.assertCopiedOnceInOrder(60);
    assertThat(work.redis("DUMP", work.topic).bytes()).isEqualTo(before);
    assertThat(work.redis("KEYS", work.topic + "*").size()).isEqualTo(1);
    assertThat(work.records())
        .allMatch(record -> record.timestamp() > 1_000_000, "is too new for retention to delete");
  }

  @Test
  void planReadsAndChangesNothing() {
    work.add(1, 20);
    work.redis("XTRIM", work.topic, "MAXLEN", 15);
    work.redis("XGROUP", "CREATE", work.topic, "billing", "0");
    work.redis("XREADGROUP", "GROUP", "billing", "c", "COUNT", 2, "STREAMS", work.topic, ">");

    Plan plan = work.keyed().plan();

    assertThat(plan.backlog()).hasValue(15);
    assertThat(plan.groups())
        .extracting(Status.Group::name, Status.Group::position, Status.Group::pending)
        .containsExactly(tuple("billing", "7-0", 2L));
    assertThat(plan.sample().orElseThrow().message().keyText()).contains("u6");
    assertThat(String.join("\n", plan.risks()))
        .contains("MAXLEN", "read_uncommitted", "retention.ms", "3 partitions");
    assertThat(plan.gained()).isNotEmpty().doesNotContain(Guarantee.REPLICATED.meaning());
    assertThat(work.migration(builder -> builder).plan().next().get(0)).contains("--partitions N");
    assertThat(plan.lost()).contains(Guarantee.KEYLESS_ORDER.meaning());
    assertThat(plan.next())
        .anyMatch(step -> step.contains("migrate cutover") && step.endsWith("--group billing"));
    assertThat(KAFKA.answer(KAFKA.admin().listTopics().names()))
        .noneMatch(name -> name.startsWith(work.topic));
    assertThat(work.redis("KEYS", work.topic + "*").size()).isEqualTo(1);
  }

  @Test
  void trimmingThatOvertookTheCopyStopsItAndIsCounted() {
    work.add(1, 10);
    copy(work.keyed());
    work.add(11, 30);
    work.redis("XTRIM", work.topic, "MAXLEN", 20);
    assertThat(copy(work.keyed()).copied()).as("trimmed only what was copied").isEqualTo(20);
    work.add(31, 50);
    work.redis("XTRIM", work.topic, "MAXLEN", 13);

    assertThatThrownBy(() -> copy(work.keyed()))
        .isInstanceOf(MigrationException.class)
        .hasMessageContaining("7 entries after 30-0 and before 38-0");
    assertThat(work.records()).hasSize(30);
    assertThat(work.keyed().verify(Duration.ZERO).count(Fault.MISSING))
        .as("7 trimmed and 13 waiting")
        .isEqualTo(20);

    assertThat(work.keyed().run(new CopyOptions(false, false, Set.of(), true), CopyListener.QUIET))
        .isEqualTo(new Progress(13, 43, 0, 0, 0, 1));
    assertThat(work.keyed().verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched, Verification::droppedFromSource)
        .containsExactly(true, 13L, 30L);
  }

  @Test
  void entriesDeletedOnPurposeAreReportedAndDoNotStopIt() {
    work.add(1, 10);
    work.redis("XDEL", work.topic, "4-0");
    assertThat(copy(work.keyed())).isEqualTo(new Progress(9, 9, 0, 0, 0, 0));
    work.add(11, 20);
    work.redis("XDEL", work.topic, "15-0", "20-0");

    assertThat(copy(work.keyed())).isEqualTo(new Progress(8, 17, 0, 0, 0, 1));
    assertThat(work.keyed().status().lag()).hasValue(0);
  }

  @Test
  void streamThatWasMadeAgainIsNotTakenForTheOldOne() {
    work.add(1, 10);
    copy(work.keyed());
    work.redis("DEL", work.topic);
    work.add(100, 130);

    assertThatThrownBy(() -> copy(work.keyed()))
        .isInstanceOf(MigrationException.class)
        .hasMessageContaining("is not the stream that was copied");
  }

  @Test
  void entryWithoutKeyOrTooLargeStopsTheCopyRightBeforeIt() {
    work.add(1, 3);
    work.redis("XADD", work.topic, "4-0", "n", "4");
    work.redis("XADD", work.topic, "5-0", "user", "u", "n", new byte[5000]);
    work.add(6, 6);
    Migration migration =
        work.migration(
            builder ->
                builder.keyField("user").valueField("n").topicConfig("max.message.bytes", "2000"));

    assertThatThrownBy(() -> copy(migration))
        .isInstanceOf(MigrationException.class)
        .hasMessageContainingAll("Entry 4-0", "--allow-keyless", "--skip 4-0");
    assertThat(values(work.records())).isEqualTo(numbers(1, 3));
    assertThatThrownBy(
            () -> migration.run(new CopyOptions(false, true, Set.of(), false), CopyListener.QUIET))
        .hasMessageContainingAll("Entry 5-0", "max.message.bytes");

    migration.run(new CopyOptions(false, false, Set.of("5-0"), false), CopyListener.QUIET);
    assertThat(values(work.records())).containsExactly("1", "2", "3", "4", "6");
    assertThat(migration.verify(Duration.ZERO))
        .matches(Verification::ok)
        .extracting(Verification::notes)
        .asString()
        .contains("5-0");
  }

  @Test
  void topicThatLostItsCheckpointIsRefused() {
    work.add(1, 5);
    copy(work.keyed());
    KAFKA.answer(KAFKA.admin().deleteTopics(List.of(StateTopic.nameFor(work.topic))).all());
    await()
        .until(
            () ->
                !KAFKA
                    .answer(KAFKA.admin().listTopics().names())
                    .contains(StateTopic.nameFor(work.topic)));

    assertThatThrownBy(() -> copy(work.keyed()))
        .isInstanceOf(MigrationException.class)
        .hasMessageContaining("no checkpoint");
  }

  @ParameterizedTest
  @CsvSource({"LPUSH, LEFT", "RPUSH, RIGHT"})
  void listIsCopiedOldestFirstAndCheckedByDigest(String push, ListSource.End end) {
    work.redis(push, work.topic, numbers(1, 1200));
    assertThatThrownBy(() -> copy(work.migration(LIST_URL, KAFKA_URL, builder -> builder)))
        .hasMessageContaining("--push-end");
    Migration migration = work.migration(LIST_URL, KAFKA_URL, builder -> builder.pushEnd(end));
    copy(migration);
    work.redis(push, work.topic, numbers(1201, 1210));
    assertThat(migration.verify(Duration.ZERO).count(Fault.MISSING)).isEqualTo(10);
    copy(migration);

    work.assertCopiedOnceInOrder(1210);
    assertThat(migration.verify(Duration.ZERO).ok()).isTrue();
    work.deleteRecordsBefore(0, 3);
    assertThat(migration.verify(Duration.ZERO).faults())
        .containsExactly(
            new Verification.Found(Fault.MISSING, 3, List.of("3 of the 1200 in batch 1")));
    assertThatThrownBy(() -> migration.cutover(List.of("g"), HandoverOptions.repeatingAtMost(0)))
        .hasMessageContaining("has no cutover");
  }

  @Test
  void listGoesToStreamAndKeepsWhatItLeavesOut() {
    work.redis("RPUSH", work.topic, "{\"id\":7}", "not JSON", "{\"id\":8}");
    Migration migration =
        work.migration(
            LIST_URL,
            STREAMS_URL,
            builder ->
                builder.toTopic(work.topic + "-s").keyField("#/id").pushEnd(ListSource.End.RIGHT));
    assertThatThrownBy(() -> copy(migration)).hasMessageContaining("--skip 1-1");

    migration.run(new CopyOptions(false, false, Set.of("1-1"), false), CopyListener.QUIET);

    assertThat(work.open(STREAMS_URL).inspect(work.topic + "-s").oldest())
        .extracting(stored -> stored.message().keyText().orElseThrow())
        .containsExactly("7", "8");
    assertThat(work.redis("HGET", TopicKeys.prefix(work.topic) + "migration:skipped", "1-1").text())
        .isEqualTo("not JSON");
    assertThat(migration.verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 2L);
  }

  @Test
  void channelIsCopiedWhileItIsFollowedAndEachAbsenceIsAGap() {
    List<Long> gaps = new ArrayList<>();
    for (int n = 1; n <= 2; n++) {
      long expected = n;
      Migration migration =
          work.migration("redis-pubsub://" + REDIS.address(), KAFKA_URL, builder -> builder);
      CompletableFuture<Progress> following = follow(migration);
      await()
          .atMost(PATIENCE)
          .until(() -> work.redis("PUBLISH", work.topic, expected).number() == 1);
      await().atMost(PATIENCE).until(() -> migration.status().copied() == expected);
      migration.stop();
      gaps.add(following.join().gaps());
      await()
          .atMost(PATIENCE)
          .until(() -> work.redis("PUBSUB", "NUMSUB", work.topic).at(1).number() == 0);
    }

    assertThat(gaps).containsExactly(0L, 1L);
    work.assertCopiedOnceInOrder(2);
  }

  @Test
  void crc32PutsKeysWhereKcatDoes(@TempDir Path folder) throws IOException {
    Optional<Path> kcat = Command.find("kcat");
    Assumptions.assumeTrue(
        kcat.isPresent() || "true".equals(System.getenv("CI")), "kcat is not installed");
    work.add(1, 10);
    copy(
        work.migration(
            builder ->
                builder
                    .partitions(7)
                    .partitioner(Partitioner.CRC32)
                    .keyField("user")
                    .valueField("n")));
    Path lines =
        Files.write(
            folder.resolve("lines"),
            IntStream.rangeClosed(11, 20).mapToObj(n -> "u" + n % 10 + "=" + n).toList());

    Command.of(
            List.of(
                kcat.orElseThrow().toString(),
                "-P",
                "-b",
                KAFKA.address().toString(),
                "-t",
                work.topic,
                "-K=",
                "-l",
                lines.toString()))
        .output(PATIENCE);

    work.assertCopiedOnceInOrder(20);
  }
}
