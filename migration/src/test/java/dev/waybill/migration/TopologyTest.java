package dev.waybill.migration;

import static dev.waybill.migration.Workload.KAFKA_URL;
import static dev.waybill.migration.Workload.PATIENCE;
import static dev.waybill.migration.Workload.STREAMS_URL;
import static dev.waybill.migration.Workload.copy;
import static dev.waybill.migration.Workload.follow;
import static dev.waybill.migration.Workload.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.migration.Handover.Outcome;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Progress;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Migrations from and to brokers of several servers. */
class TopologyTest {
  private static final HandoverOptions STRICT = HandoverOptions.repeatingAtMost(0);

  @AutoClose private final Workload work = new Workload();
  private final String group = work.topic + "-group";

  @Test
  void copyFollowsSentinelToTheNewPrimary() {
    try (RedisSentinel redis = LocalBrokers.forTests().redisSentinel(Map.of())) {
      Migration migration = work.migration(urlOf(redis), KAFKA_URL, builder -> builder);
      publish(urlOf(redis), 1, 10);
      CompletableFuture<Progress> following = follow(migration);
      await().atMost(PATIENCE).until(() -> migration.status().copied() == 10);

      redis.stallReplication();
      redis.primary().kill();
      redis.awaitPromotion();
      publish(urlOf(redis), 11, 20);

      await().atMost(PATIENCE).until(() -> work.records().size() >= 20);
      migration.stop();
      assertThat(following.join().copied()).isEqualTo(20);
      work.assertCopiedOnceInOrder(20);
    }
  }

  @Test
  void failoverThatLostCopiedEntriesStopsTheCopy() {
    try (RedisSentinel redis = LocalBrokers.forTests().redisSentinel(Map.of())) {
      publish(urlOf(redis), 1, 10);
      redis.stallReplication();
      publish(urlOf(redis), 11, 12);
      copy(work.migration(urlOf(redis), KAFKA_URL, builder -> builder));

      redis.primary().kill();
      redis.awaitPromotion();
      publish(urlOf(redis), 13, 20);

      assertThatThrownBy(() -> copy(work.migration(urlOf(redis), KAFKA_URL, builder -> builder)))
          .hasMessageContaining("lost entries in a failover");
    }
  }

  @Test
  void streamsOfARedisClusterGoThereAndBack() {
    try (RedisCluster redis = LocalBrokers.forTests().redisCluster(Map.of())) {
      String url = "redis-streams://" + redis.address() + "?cluster=true&partitions=6&timeout=30s";
      Transport streams = work.open(url);
      streams.receiver(Subscription.shared(work.topic, group)).close();
      publish(url, 1, 40);
      Migration migration = work.migration(url, KAFKA_URL, builder -> builder.partitions(3));

      copy(migration);
      work.assertCopiedOnceInOrder(40);
      assertThat(migration.verify(PATIENCE).matched()).isEqualTo(40);
      assertThat(migration.cutover(List.of(group), STRICT).get(0).outcome())
          .isEqualTo(Outcome.MOVED);
      publish(KAFKA_URL, 41, 60);

      assertThat(
              migration
                  .rollback(List.of(), STRICT, CopyOptions.BACKLOG, CopyListener.QUIET)
                  .carriedBack())
          .isEqualTo(20);
      assertThat(streams.inspect(work.topic).groups())
          .extracting(Inspection.Group::lag)
          .containsExactly(OptionalLong.of(60));
    }
  }

  @Test
  void groupThatHadHandledAllBeforeALeaderChangeGetsExactlyWhatFollows() {
    try (KafkaCluster kafka = LocalBrokers.forTests().kafkaCluster(Map.of())) {
      kafka.createTopic(work.topic, 3, Map.of());
      kafka.awaitInSync(work.topic, 3);
      String url = "kafka://" + kafka.controller().address() + "?timeout=30s";
      Migration migration = work.migration(STREAMS_URL, url, builder -> builder);
      publish(STREAMS_URL, 1, 10);
      work.redis("XGROUP", "CREATE", work.topic, group, "$");
      copy(migration);

      kafka.victim().kill();
      kafka.awaitNewLeader(work.topic);
      assertThat(migration.cutover(List.of(group), STRICT).get(0).outcome())
          .isEqualTo(Outcome.MOVED);
      publish(STREAMS_URL, 11, 20);
      copy(migration);

      List<String> got = new ArrayList<>();
      try (Transport transport = Transports.open(url);
          Receiver receiver = transport.receiver(Subscription.shared(work.topic, group))) {
        while (!got.contains("20")) {
          receiver.fetch(PATIENCE).deliveries().forEach(each -> got.add(each.message().text()));
        }
      }
      assertThat(got).isEqualTo(numbers(11, 20));
      assertThat(migration.verify(PATIENCE).matched()).isEqualTo(20);
      migration.close();
    }
  }

  private static String urlOf(RedisSentinel redis) {
    return "redis-streams://"
        + redis.sentinel().address()
        + "?timeout=30s&sentinel="
        + RedisSentinel.MASTER_NAME;
  }

  private void publish(String url, int from, int through) {
    try (Transport transport = Transports.open(url)) {
      Publisher publisher = transport.publisher(work.topic);
      IntStream.rangeClosed(from, through)
          .forEach(n -> publisher.publish(Message.of("u" + n % 10, "" + n)).join());
    }
  }
}
