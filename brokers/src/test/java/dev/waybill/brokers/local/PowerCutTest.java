package dev.waybill.brokers.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.Records;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.UnavailableException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PowerCutTest {
  private final LocalBrokers brokers = LocalBrokers.forTests().onOwnDisks();

  @ParameterizedTest
  @CsvSource({"always, 2", "no, 1"})
  void redisKeepsOnlyWhatItSynced(String sync, long kept) {
    Map<String, String> persistence = Map.of("appendonly", "yes", "appendfsync", sync);
    try (RedisBroker redis = whereAvailable(() -> brokers.redis(persistence))) {
      redis.command("RPUSH", "orders", "before a plain kill");
      redis.restart();
      redis.command("RPUSH", "orders", "before the power cut");

      assertThat(redis.cutPower()).contains("status 137");
      redis.restart();

      assertThat(redis.number("LLEN", "orders")).isEqualTo(kept);
      assertThat(Path.of("/proc/self/mounts")).content().doesNotContain(redis.config().get("dir"));
    }
  }

  @Test
  void kafkaKeepsOnlyWhatItFlushed() throws Exception {
    try (KafkaBroker kafka = whereAvailable(brokers::kafka)) {
      kafka.createTopic("flushed", 1, Map.of("flush.messages", "1"));
      kafka.createTopic("cached", 1, Map.of());
      Records.write(kafka.clientProperties(), "flushed", "before");
      Records.write(kafka.clientProperties(), "cached", "before");

      kafka.cutPower();
      kafka.restart();
      Records.write(kafka.clientProperties(), "flushed", "after");
      Records.write(kafka.clientProperties(), "cached", "after");

      assertThat(Records.readUntil("after", kafka.clientProperties(), "flushed"))
          .containsExactly("before", "after");
      assertThat(Records.readUntil("after", kafka.clientProperties(), "cached"))
          .containsExactly("after");
    }
  }

  @Test
  void brokerWithNoDiskOfItsOwnRefusesAndLivesOn() {
    try (RedisBroker redis = LocalBrokers.forTests().redis()) {
      assertThatThrownBy(redis::cutPower).isInstanceOf(UnavailableException.class);
      assertThat(redis.responding()).isTrue();
    }
  }

  private static <T> T whereAvailable(Supplier<T> start) {
    try {
      return start.get();
    } catch (UnavailableException e) {
      return abort(e.getMessage());
    }
  }
}
