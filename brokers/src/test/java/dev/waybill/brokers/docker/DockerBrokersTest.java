package dev.waybill.brokers.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.Records;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.UnavailableException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Runs under {@code .ci/with-docker}, which starts an engine and makes the images. */
@EnabledIfEnvironmentVariable(named = "WAYBILL_REDIS_IMAGE", matches = ".+")
class DockerBrokersTest {
  private final DockerBrokers brokers =
      new DockerBrokers(
          Path.of("target", "broker-logs"),
          System.getenv("WAYBILL_REDIS_IMAGE"),
          System.getenv("WAYBILL_KAFKA_IMAGE"));

  @Test
  void redisIsPausedKilledAndRestartedOnItsPort() {
    try (RedisBroker redis = brokers.redis(Map.of("appendonly", "yes", "appendfsync", "always"))) {
      redis.command("RPUSH", "orders", "a");
      assertThat(redis.freeze()).endsWith("paused");
      assertThat(redis.responding()).isFalse();
      redis.thaw();
      assertThat(redis.responding()).isTrue();

      assertThat(redis.kill()).endsWith("status 137");
      assertThat(redis.diedByItself()).isEmpty();
      redis.restart();

      assertThat(redis.number("LLEN", "orders")).isEqualTo(1);
      assertThat(redis.logText().lines().filter(line -> line.contains("Ready to accept")))
          .hasSize(2);
    }
  }

  @Test
  void pausedContainerCanBeKilled() {
    try (RedisBroker redis = brokers.redis()) {
      redis.freeze();

      assertThat(redis.kill()).endsWith("status 137");
    }
  }

  @Test
  void failedStartLeavesItsLog(@TempDir Path logs) {
    DockerBrokers logged =
        new DockerBrokers(
            logs, System.getenv("WAYBILL_REDIS_IMAGE"), System.getenv("WAYBILL_KAFKA_IMAGE"));

    assertThatThrownBy(() -> logged.redis(Map.of("no-such-setting", "1")))
        .hasMessageContaining("redis-1.log");
    assertThat(logs.resolve("redis-1.log")).content().contains("no-such-setting");
  }

  @Test
  void imageThatCannotBePulledIsNamedWithTheWayOut(@TempDir Path logs) {
    // Nothing listens there. The engine calls that an error of its own, which Testcontainers
    // retries.
    String absent = "127.0.0.1:1/waybill/absent:1";
    DockerBrokers lacking = new DockerBrokers(logs, absent, absent);

    for (int cell = 0; cell < 100; cell++) {
      assertThatThrownBy(lacking::redis)
          .hasMessageContainingAll(
              "could not pull " + absent, "could not reach the registry", "name another image");
    }
  }

  @Test
  void kafkaIsReachedThroughAProxyAcrossARestart() throws Exception {
    try (KafkaBroker kafka = brokers.kafka(Map.of("num.partitions", "2"))) {
      assertThat(kafka.config()).containsEntry("num.partitions", "2");
      assertThat(kafka.version()).matches("\\d+\\.\\d+\\.\\d+");
      FaultProxy proxy = kafka.openProxy();
      String value = "x".repeat(100_000);
      kafka.createTopic("orders", 1, Map.of());
      Records.write(Records.at(proxy.address()), "orders", value);

      kafka.restart();

      assertThat(Records.readUntil(value, Records.at(proxy.address()), "orders")).hasSize(1);
      assertThat(proxy.traffic().bytesToClient()).isGreaterThan(value.length());
    }
  }

  @Test
  void topologiesAreRefusedWithAReason() {
    assertThatThrownBy(() -> brokers.kafkaCluster(Map.of()))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("--brokers local");
  }
}
