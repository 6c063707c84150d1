package dev.waybill.brokers.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.RedisBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalRedisTest {
  private final LocalBrokers brokers = LocalBrokers.forTests();

  @Test
  void restartKeepsThePortAndWhatWasPersisted() {
    try (RedisBroker redis = brokers.redis(Map.of("appendonly", "yes"))) {
      redis.command("RPUSH", "orders", "één", "");

      assertThat(redis.kill()).contains("status 137");
      assertThat(redis.alive()).isFalse();
      assertThat(redis.diedByItself()).isEmpty();
      redis.restart();

      assertThat(redis.command("LRANGE", "orders", "0", "-1")).isEqualTo(List.of("één", ""));
      assertThat(redis.config())
          .containsEntry("appendonly", "yes")
          .containsEntry("bind", "127.0.0.1");
    }
  }

  @Test
  void frozenServerIsAliveButDoesNotAnswer() {
    try (RedisBroker redis = brokers.redis()) {
      redis.freeze();
      assertThat(redis.alive()).isTrue();
      assertThat(redis.responding()).isFalse();

      redis.thaw();
      assertThat(redis.command("PING")).isEqualTo("PONG");
    }
  }

  @Test
  void deathOfItsOwnNamesTheLogAndCannotPassForAKill() {
    try (RedisBroker redis = brokers.redis()) {
      assertThatThrownBy(() -> redis.command("SHUTDOWN")).isInstanceOf(BrokerException.class);
      await().until(() -> !redis.alive());

      assertThat(redis.diedByItself().orElseThrow()).contains(redis.log().orElseThrow().toString());
      assertThatThrownBy(redis::kill).hasMessageContaining("died by itself");
    }
  }

  @Test
  void failedStartNamesTheLog(@TempDir Path logs) {
    assertThatThrownBy(() -> LocalBrokers.loggingTo(logs).redis(Map.of("no-such-setting", "1")))
        .isInstanceOf(BrokerException.class)
        .hasMessageContaining(logs.resolve("redis-1.log").toString());
    assertThat(logs.resolve("redis-1.log")).content().contains("no-such-setting");
  }

  @Test
  void oldServerIsRefused(@TempDir Path folder) throws IOException {
    Path old =
        Files.writeString(
            folder.resolve("redis-server"), "#!/bin/sh\necho Redis server v=6.2.14 sha=0\n");
    assertThat(old.toFile().setExecutable(true)).isTrue();

    assertThatThrownBy(() -> brokers.withRedisServer(old))
        .hasMessageContainingAll("is Redis 6.2.14", "7.0 or newer");
  }
}
