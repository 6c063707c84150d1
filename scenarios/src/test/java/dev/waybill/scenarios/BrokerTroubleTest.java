package dev.waybill.scenarios;

import static dev.waybill.scenarios.Runs.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.client.Background;
import dev.waybill.scenarios.junit.Scenarios;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Subject;
import dev.waybill.scenarios.plan.Planner;
import dev.waybill.scenarios.plan.Request;
import dev.waybill.scenarios.venue.Fleet;
import dev.waybill.scenarios.venue.Sources;
import dev.waybill.scenarios.venue.Venue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A broker that fails by itself spoils its own cell, and no other. */
final class BrokerTroubleTest {
  private static Results results;
  private static Path report;

  @BeforeAll
  static void run(@TempDir Path folder) {
    report = folder.resolve("report");
    Path suite =
        Runs.write(
            folder,
            """
            profiles:
              dies: {based-on: streams, broker: {hz: 11}}
              hangs: {based-on: pubsub, broker: {hz: 12}, settings: {timeout: 1s, lease: 1s}}
              never-starts: {based-on: list, broker: {no-such-setting: 1}}
              list:
            scenarios:
              baseline: {parameters: {messages: 600, rate: 200, drain-timeout: 2s}}
            """);
    results = Scenarios.in(suite).brokers(BrokerTroubleTest::unlucky).reportTo(report).run();
  }

  private static BrokerSource unlucky(Path logs) {
    LocalBrokers local = LocalBrokers.loggingTo(logs);
    return new BrokerSource() {
      @Override
      public RedisBroker redis(Map<String, String> overrides) {
        RedisBroker redis = local.redis(overrides);
        if (overrides.containsKey("hz")) {
          var unused =
              Background.run("mishap", () -> mishap(redis, overrides.get("hz").equals("11")));
        }
        return redis;
      }

      @Override
      public KafkaBroker kafka(Map<String, String> overrides) {
        return local.kafka(overrides);
      }
    };
  }

  private static void mishap(RedisBroker redis, boolean dies) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> Long.parseLong(redis.info().get("total_net_input_bytes")) > 15_000);
    if (dies) {
      ProcessHandle.of(Long.parseLong(redis.info().get("process_id")))
          .orElseThrow()
          .destroyForcibly();
    } else {
      redis.freeze();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dies", "hangs", "never-starts"})
  void itsCellIsInconclusiveWithThePathOfItsLog(String profile) {
    Cell cell = cell(results, "baseline", profile);
    Matcher log =
        Pattern.compile(Pattern.quote(report.toString()) + "/logs/redis-\\d+\\.log")
            .matcher(cell.reason());

    assertThat(cell.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cell.lost()).as("what was never drained is not lost").isZero();
    assertThat(cell.complete()).isFalse();
    assertThat(log.find()).as(cell.reason()).isTrue();
    assertThat(Path.of(log.group())).isNotEmptyFile();
  }

  @Test
  void kafkaThatAMigrationGoesToIsWatchedToo(@TempDir Path logs) {
    try (Fleet fleet = new Fleet(new Sources(LocalBrokers.loggingTo(logs), Set.of()));
        Venue venue = fleet.open(onStreams("migration-dual-write"))) {
      venue.kafka().freeze();

      assertThat(venue.trouble().orElseThrow()).contains("kafka-1.log");
    }
  }

  @Test
  void stallIsRememberedAfterTheBrokerRecoversUnlessItWasTheFault(@TempDir Path logs)
      throws Exception {
    try (Fleet fleet = new Fleet(new Sources(LocalBrokers.loggingTo(logs), Set.of()));
        Venue venue = fleet.open(onStreams("broker-kill"))) {
      RedisBroker redis = venue.redis("any");
      String pid = redis.info().get("process_id");
      redis.freeze();
      venue.lookForStall();
      redis.thaw();
      assertThat(venue.stall()).isEmpty();

      new ProcessBuilder("sh", "-c", "kill -STOP " + pid).start().waitFor();
      venue.lookForStall();
      redis.thaw();

      assertThat(redis.command("PING")).isEqualTo("PONG");
      assertThat(venue.stall().orElseThrow()).contains("stalled by itself", "redis-1.log");
    }
  }

  private static CellPlan onStreams(String scenario) {
    Request request =
        new Request(
            false,
            List.of(scenario),
            List.of("streams"),
            Map.of("drain-timeout", "1s"),
            false,
            1,
            Subject.NONE,
            Map.of());
    return Planner.plan(Catalogue.builtIn(), request).get(0);
  }

  @Test
  void theOtherCellsAndTheReportComplete() {
    Runs.passed(results, "baseline", "list").isClean();
    assertThat(report.resolve("index.html")).isNotEmptyFile();
  }
}
