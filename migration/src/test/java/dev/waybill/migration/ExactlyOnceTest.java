package dev.waybill.migration;

import static dev.waybill.migration.Workload.KAFKA;
import static dev.waybill.migration.Workload.KAFKA_URL;
import static dev.waybill.migration.Workload.PATIENCE;
import static dev.waybill.migration.Workload.REDIS;
import static dev.waybill.migration.Workload.STREAMS_URL;
import static dev.waybill.migration.Workload.copy;
import static dev.waybill.migration.Workload.follow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.redis.ListSource;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExactlyOnceTest {
  @AutoClose private final Workload work = new Workload();

  @Test
  void streamSurvivesSigkillInsideTransactions() {
    work.add(1, 120_000);
    for (int kill = 0; kill < 2; kill++) {
      CopyProcess.killAfterCommit(
          STREAMS_URL,
          KAFKA_URL,
          work.topic,
          () -> hasOpenTransaction() || work.keyed().status().lag().orElseThrow() == 0);
    }
    copy(work.keyed());

    work.assertCopiedOnceInOrder(120_000);
    assertThat(work.keyed().verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 120_000L);
  }

  @Test
  void listSurvivesSigkillBetweenCommitAndRemoval() {
    String listUrl = "redis-list://" + REDIS.address();
    work.redis(
        "RPUSH",
        work.topic,
        IntStream.rangeClosed(1, 70_000)
            .mapToObj(n -> "{\"user\":\"u%d\",\"n\":%d}".formatted(n % 10, n))
            .toList());
    CopyProcess.killAfterCommit(listUrl, KAFKA_URL, work.topic, () -> true);
    CopyProcess.killAfterCommit(
        listUrl,
        KAFKA_URL,
        work.topic,
        () -> hasOpenTransaction() || work.redis("LLEN", work.topic).number() == 0);
    Migration migration =
        work.migration(
            listUrl,
            KAFKA_URL,
            builder -> builder.keyField("user").valueField("n").pushEnd(ListSource.End.RIGHT));
    copy(migration);

    work.assertCopiedOnceInOrder(70_000);
    assertThat(migration.status().lag()).hasValue(0);
    assertThat(migration.verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 70_000L);
  }

  @Test
  void kafkaToStreamSurvivesSigkill() {
    try (Publisher publisher = work.open(KAFKA_URL + "&partitions=3").publisher(work.topic)) {
      IntStream.rangeClosed(1, 30_000)
          .forEach(n -> publisher.publish(Message.of("u" + n % 10, "" + n)).isDone());
    }
    CopyProcess.killAfterCommit(
        KAFKA_URL, STREAMS_URL, work.topic, () -> work.redis("XLEN", work.topic).number() > 3000);
    Migration migration =
        work.migration(KAFKA_URL, STREAMS_URL, builder -> builder.keyField("user").valueField("n"));
    copy(migration);

    assertThat(work.entries()).hasSize(30_000).doesNotHaveDuplicates();
    assertThat(migration.verify(Duration.ZERO))
        .extracting(Verification::ok, Verification::matched)
        .containsExactly(true, 30_000L);
  }

  @Test
  void secondCopyStopsTheFirstAndNothingIsRepeated() {
    work.add(1, 100);
    Migration first = work.keyed();
    CompletableFuture<Progress> following = follow(first);
    await().atMost(PATIENCE).until(() -> first.status().copied() == 100);
    assertThatThrownBy(() -> copy(work.migration(builder -> builder.keyField("n"))))
        .hasMessageContaining("began with '--key-field user --value-field n'");
    work.add(101, 200);
    await().atMost(PATIENCE).until(() -> first.status().copied() == 200);

    copy(work.keyed());
    work.add(201, 300);

    assertThatThrownBy(following::join)
        .cause()
        .isInstanceOf(MigrationException.class)
        .hasMessageContaining("taken over");
    assertThat(copy(work.keyed()).copied()).isEqualTo(100);
    work.assertCopiedOnceInOrder(300);
  }

  @Test
  void partitionsAddedUnderARunningCopyStopItWhenItResumes() {
    work.add(1, 10);
    try (FaultProxy proxy = REDIS.openProxy()) {
      Migration migration =
          work.migration(
              "redis-streams://" + proxy.address(), KAFKA_URL, builder -> builder.partitions(3));
      CompletableFuture<Progress> following = follow(migration);
      await().atMost(PATIENCE).until(() -> work.migration(builder -> builder).status().running());
      KAFKA.answer(
          KAFKA.admin().createPartitions(Map.of(work.topic, NewPartitions.increaseTo(6))).all());

      proxy.dropReplyTo("XRANGE").join();
      proxy.heal();

      assertThatThrownBy(following::join).cause().hasMessageContaining("had 3 partitions");
    }
  }

  private boolean hasOpenTransaction() {
    TopicPartition partition = new TopicPartition(work.topic, 0);
    return KAFKA
        .answer(KAFKA.admin().describeProducers(List.of(partition)).partitionResult(partition))
        .activeProducers()
        .stream()
        .anyMatch(producer -> producer.currentTransactionStartOffset().isPresent());
  }
}
