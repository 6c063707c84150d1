package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.transport.spi.TransportProvider.Server;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class BrokerOptionsTest {
  @TempDir private Path logs;

  @Test
  void ownRedisIsReachedWithCredentialsAndTls() {
    try (RedisBroker theirs =
        LocalBrokers.forTests().securedBy(Security.user("app", "p@ss").withTls()).redis()) {
      String rest = "app:p%40ss@" + theirs.address() + "/3?ca=" + Security.ca();
      BrokerOptions options = parse("--redis", "rediss://" + rest);

      try (RedisBroker redis = options.source(logs).redis()) {
        assertThat(redis.throwaway()).isFalse();
        assertThat(String.valueOf(redis.command("CLIENT", "INFO"))).contains("db=3", "user=app");
      }
      assertThat(options.url(Server.REDIS)).contains(rest + "&tls=true");
      assertThat(options.url(Server.KAFKA)).isEmpty();
    }
  }

  @Test
  void ownKafkaIsReachedWithCredentials() {
    try (KafkaBroker theirs =
            LocalBrokers.forTests().securedBy(Security.user("app", "s3cret")).kafka();
        KafkaBroker kafka =
            parse("--kafka", "app:s3cret@" + theirs.address()).source(logs).kafka()) {
      assertThat(kafka.config()).containsEntry("sasl.enabled.mechanisms", "PLAIN");
    }
  }

  @Test
  void likeSetsWhatTheCallerDoesNotOverride() {
    try (RedisBroker live =
        LocalBrokers.forTests().redis(Map.of("appendonly", "yes", "appendfsync", "no"))) {
      BrokerSource source = parse("--like", "redis://" + live.address()).source(logs);

      try (RedisBroker alike = source.redis(Map.of("appendfsync", "always"))) {
        assertThat(alike.config())
            .containsEntry("appendonly", "yes")
            .containsEntry("appendfsync", "always");
      }
      assertThat(live.info())
          .doesNotContainKey("cmdstat_config|set")
          .containsEntry("rdb_changes_since_last_save", "0");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--brokers=podman, Write local or docker",
    "--redis-image=redis:8, Add --brokers docker",
    "--redis-server=no/such/program, is not a program",
    "--redis=kafka://127.0.0.1, the other's URL",
    "--redis=http://127.0.0.1, no kind of server",
    "--redis=redis://:s3cret@127.0.0.1?cluster=true, one Redis",
    "--redis=redis://:s3cret@127.0.0.1?tsl=true, tls",
    "--like=127.0.0.1:6379, needs a scheme"
  })
  void badOptionIsRefusedBeforeAnythingStarts(String option, String remedy) {
    assertThatThrownBy(() -> parse(option).source(logs))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(remedy)
        .hasMessageNotContaining("s3cret");
    assertThat(logs).isEmptyDirectory();
  }

  private static BrokerOptions parse(String... arguments) {
    return CommandLine.populateCommand(new BrokerOptions(), arguments);
  }
}
