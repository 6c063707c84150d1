package dev.waybill.redis.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.transport.IdempotentHandler;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RedisHandledIdsTest {
  @AutoClose static final RedisBroker redis = LocalBrokers.forTests().redis();

  @Test
  void repeatIsSkippedEvenByAnotherProcess() {
    List<String> handled = new CopyOnWriteArrayList<>();
    try (RedisHandledIds earlier = open("repeats", "billing", Duration.ofHours(1))) {
      earlier.add("1");
    }
    try (RedisHandledIds ids = open("repeats", "billing", Duration.ofHours(1));
        Transport transport = Transports.open("memory://")) {
      transport.subscribe(
          "repeats",
          "billing",
          new IdempotentHandler(
              ids, d -> d.message().text(), d -> handled.add(d.message().text())));

      Stream.of("1", "2", "2", "3")
          .forEach(id -> transport.publisher("repeats").publish(Message.of("k", id)).join());

      await().atMost(Duration.ofSeconds(50)).until(() -> handled.contains("3"));
    }
    assertThat(handled).containsExactly("2", "3");
  }

  @Test
  void groupsDoNotShareIds() {
    try (RedisHandledIds one = open("groups", "a", Duration.ofHours(1));
        RedisHandledIds other = open("groups", "a:b", Duration.ofHours(1))) {
      one.add("b:c");

      assertThat(one.contains("b:c")).isTrue();
      assertThat(other.contains("b:c")).isFalse();
      assertThat(other.contains("c")).isFalse();
    }
  }

  @Test
  void idIsStoredWithItsRetentionEvenWhenMemoryIsFull() {
    try (RedisHandledIds ids = open("full", "billing", Duration.ofHours(1))) {
      redis.command("CONFIG", "SET", "maxmemory", "1");
      ids.add("7");
    } finally {
      redis.command("CONFIG", "SET", "maxmemory", "0");
    }

    assertThat(redis.number("TTL", "full:waybill:{full}:handled:7:billing:7"))
        .isBetween(3000L, 3600L);
  }

  private static RedisHandledIds open(String topic, String group, Duration retention) {
    return RedisHandledIds.open("redis://" + redis.address(), topic, group, retention);
  }
}
