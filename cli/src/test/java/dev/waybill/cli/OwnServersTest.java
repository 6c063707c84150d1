package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.ResultsFile;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.redis.common.connection.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run on the user's own servers leaves them as it found them, and shows no password. */
final class OwnServersTest {
  private static final String PASSWORD = "s3cr3t-Pw";
  private static final LocalBrokers SERVERS =
      LocalBrokers.forTests().securedBy(Security.user("team", PASSWORD));

  @TempDir Path folder;

  @Test
  void aBystandersKeysConnectionAndConfigurationAreUntouched() throws IOException {
    try (RedisBroker redis = SERVERS.redis()) {
      String url = "redis://team:" + PASSWORD + "@" + redis.address();
      try (RedisServer bystander = RedisServer.open(url)) {
        bystander.call("orders", "RPUSH", "orders", "theirs");
        long connection = bystander.call("orders", "CLIENT", "ID").number();
        Map<String, String> config = redis.config();

        Invocation run =
            Invocation.of(
                "run",
                "--redis",
                url,
                "--scenario",
                "crash-before-ack,maxlen-trim,connection-cut,output-buffer,eviction,broker-kill",
                "--profile",
                "list,streams-idempotent",
                "--out",
                folder);

        assertThat(run.exitCode()).as("a scenario asked for by name was skipped").isEqualTo(3);
        assertThat(verdicts())
            .as(run.out())
            .isEqualTo(Map.of(Verdict.AS_EXPECTED, 6L, Verdict.SKIPPED, 6L));
        assertThat(redis.list("KEYS", "*")).isEqualTo(List.of("orders"));
        assertThat(redis.list("LRANGE", "orders", "0", "-1")).isEqualTo(List.of("theirs"));
        assertThat(bystander.call("orders", "CLIENT", "ID").number()).isEqualTo(connection);
        assertThat(redis.config()).isEqualTo(config);
        assertNoPasswordIn(run);
        assertNoPasswordIn(
            Invocation.of(
                "run",
                "--redis",
                url,
                "--scenario",
                "baseline",
                "--profile",
                "list",
                "--out",
                folder,
                "--consumer-command",
                "echo $WAYBILL_URL; echo $WAYBILL_URL >&2"));
      }
    }
  }

  @Test
  void aBystandersTopicsAndConfigurationAreUntouched() throws IOException {
    try (KafkaBroker kafka = SERVERS.kafka()) {
      kafka.createTopic("orders", 1, Map.of());
      Map<String, String> config = kafka.config();

      Invocation run =
          Invocation.of(
              "run",
              "--kafka",
              "team:" + PASSWORD + "@" + kafka.address(),
              "--scenario",
              "crash-before-ack,poison-message,maxlen-trim,reply-dropped",
              "--profile",
              "kafka",
              "--out",
              folder);

      assertThat(verdicts())
          .as(run.out())
          .isEqualTo(Map.of(Verdict.AS_EXPECTED, 2L, Verdict.SKIPPED, 2L));
      assertThat(kafka.answer(kafka.admin().listTopics().names())).containsExactly("orders");
      assertThat(kafka.answer(kafka.admin().listGroups().all()))
          .extracting(GroupListing::groupId)
          .isEmpty();
      assertThat(kafka.config()).isEqualTo(config);
      assertNoPasswordIn(run);
    }
  }

  private Map<Verdict, Long> verdicts() throws IOException {
    return ResultsFile.read(folder).cells().stream()
        .collect(Collectors.groupingBy(Cell::verdict, Collectors.counting()));
  }

  private void assertNoPasswordIn(Invocation run) throws IOException {
    assertThat(run.out() + run.err()).doesNotContain(PASSWORD);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(new String(Files.readAllBytes(file), UTF_8))
            .as(file.toString())
            .doesNotContain(PASSWORD);
      }
    }
  }
}
