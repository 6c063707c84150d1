package dev.waybill.brokers.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisTopologyTest {
  private static final Pattern SILENT_SENTINEL =
      Pattern.compile("name=sentinel-\\w+-cmd age=\\d+ idle=([4-9]|\\d\\d)");

  private final LocalBrokers brokers = LocalBrokers.forTests();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void promotedReplicaLacksExactlyWhatWasWrittenWhileItLagged(boolean secured) {
    Security security = secured ? Security.user("app", "s3cret").withTls() : Security.NONE;
    try (RedisSentinel group = brokers.securedBy(security).redisSentinel(Map.of())) {
      group.primary().command("RPUSH", "orders", "replicated");
      group.stallReplication();
      group.primary().command("RPUSH", "orders", "lost");
      assertThat(group.lagBytes()).isPositive();

      group.primary().kill();
      group.awaitPromotion();

      assertThat(group.replica().info()).containsEntry("role", "master");
      assertThat(group.replica().command("LRANGE", "orders", "0", "-1"))
          .isEqualTo(List.of("replicated"));
      assertThat(group.diedByItself()).isEmpty();
    }
  }

  @Test
  void eachClusterNodeServesItsOwnKeys() {
    try (RedisCluster cluster = brokers.redisCluster(Map.of())) {
      List<String> keys = List.of("a", "b", "c");

      keys.forEach(key -> cluster.ownerOf(key).command("SET", key, "1"));

      assertThat(cluster.brokers()).hasSize(3).allMatch(node -> node.number("DBSIZE") == 1);
    }
  }

  @Test
  void failoverWorksAfterSentinelWasStarvedAndThoughWritesNeedAReplica() {
    try (RedisSentinel group = brokers.redisSentinel(Map.of("min-replicas-to-write", "1"))) {
      group.sentinel().freeze();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  SILENT_SENTINEL
                      .matcher(String.valueOf(group.primary().command("CLIENT", "LIST")))
                      .find());
      group.sentinel().thaw();

      group.primary().kill();
      group.awaitPromotion();

      assertThat(group.sentinel().logText()).doesNotContain("+tilt");
      assertThat(group.replica().number("RPUSH", "orders", "next")).isEqualTo(1);
    }
  }
}
