package dev.waybill.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.local.LocalBrokers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BrokerTest {
  @AutoClose private final RedisBroker redis = LocalBrokers.forTests().redis();

  @Test
  void restartWhileAnotherThreadAsksIsNoDeath() {
    Interleaved server = new Interleaved();
    RedisBroker broker = new RedisBroker(redis.address(), redis.access(), server);
    broker.kill();
    server.afterNextEnding = broker::restart;

    assertThat(broker.diedByItself()).isEmpty();

    redis.kill();
    assertThat(broker.diedByItself()).isPresent();
  }

  @Test
  void oneMissedAnswerIsNoHang() {
    redis.freeze();
    CompletableFuture<Optional<String>> patient =
        CompletableFuture.supplyAsync(() -> redis.hungFor(Duration.ofMinutes(1)));

    assertThat(redis.hungFor(Duration.ofSeconds(4)).orElseThrow())
        .contains("stopped answering", "redis-");
    redis.thaw();

    assertThat(patient.join()).isEmpty();
  }

  /** The real server, with a place to stand in for another thread. */
  private final class Interleaved implements Server {
    private Runnable afterNextEnding = () -> {};

    @Override
    public Optional<String> ending() {
      Optional<String> ending = redis.alive() ? Optional.empty() : Optional.of("exit status 137");
      Runnable other = afterNextEnding;
      afterNextEnding = () -> {};
      other.run();
      return ending;
    }

    @Override
    public void start() {
      redis.restart();
    }

    @Override
    public String kill() {
      return redis.kill();
    }

    @Override
    public String freeze() {
      return redis.freeze();
    }

    @Override
    public void thaw() {
      redis.thaw();
    }

    @Override
    public Optional<Path> log() {
      return redis.log();
    }

    @Override
    public void close() {
      redis.close();
    }
  }
}
