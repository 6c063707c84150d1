package dev.waybill.scenarios;

import static dev.waybill.scenarios.Runs.cell;
import static dev.waybill.scenarios.Runs.passed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.DuplicatedAs;
import dev.waybill.ledger.results.LostAs;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.client.Site;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transports;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the full suite's cells say beyond their verdicts, which a run of it does not check. */
public final class FullSuiteTest {
  private static Results results;

  /** Uses the URL that it is given only to ask Redis for its real port. */
  public static final class AroundTheProxy implements PublisherUnderTest {
    @Override
    public Function<Message, CompletableFuture<?>> create(Site site) {
      RedisServer redis = site.closing(RedisServer.open(site.url()));
      String info = redis.call(site.topic(), "INFO", "server").text();
      String port = info.replaceFirst("(?s).*tcp_port:(\\d+).*", "$1");
      return site.closing(Transports.open("redis-list://127.0.0.1:" + port)).publisher(site.topic())
          ::publish;
    }
  }

  @BeforeAll
  static void run(@TempDir Path folder) {
    results =
        Runs.suite(
            folder,
            """
            profiles:
              around: {based-on: list, publisher: dev.waybill.scenarios.FullSuiteTest$AroundTheProxy}
            scenarios:
              migration-dual-write: {profiles: [streams]}
              crash-takeover: {settings: {lease: 1s}, profiles: [streams-no-reclaim]}
              broker-has-the-say:
                based-on: crash-takeover
                parameters: {drain-timeout: 4s}
                settings: {lease: 1s}
                profiles: [kafka-consumer-protocol]
              crash-before-handle: {profiles: [streams-ack-first]}
              crash-at-the-end: {based-on: crash-before-ack, parameters: {messages: 20, crash-at: 20}, profiles: [list-pop]}
              fan-out: {profiles: [streams-cursor]}
              replay: {profiles: [streams-partitioned]}
              poison-message-unlimited: {profiles: [list, streams-cursor]}
              reply-dropped: {profiles: [list, list-auto-replay]}
              slow-network: {profiles: [list]}
              short-and-slow: {based-on: slow-network, parameters: {messages: 5, size: 4KiB}, profiles: [around]}
              never-drained:
                profiles: [pubsub-overlap]
                steps: [start-consumer, {publish: {count: 5}}, begin-absence, {publish: {count: 30}}]
            """);
  }

  @Test
  void lostMessagesAreClassedByWhereTheyAre() {
    assertThat(lostAs("crash-takeover", "streams-no-reclaim")).isEqualTo(new LostAs(0, 15, 0, 0));
    assertThat(lostAs("poison-message-unlimited", "list")).isEqualTo(new LostAs(0, 0, 0, 101));
    assertThat(lostAs("poison-message-unlimited", "streams-cursor"))
        .isEqualTo(new LostAs(0, 0, 0, 101));
    long acknowledged = cell(results, "crash-before-handle", "streams-ack-first").lost();
    assertThat(lostAs("crash-before-handle", "streams-ack-first"))
        .isEqualTo(new LostAs(0, 0, acknowledged, 0));
  }

  @Test
  void whatAMigrationLeftBehindIsNotDestroyed() {
    assertThat(lostAs("migration-dual-write", "streams")).isEqualTo(new LostAs(0, 0, 0, 189));
  }

  @Test
  void droppedReplyIsUnknownUnlessTheClientStoresASecondCopy() {
    passed(results, "reply-dropped", "list").isClean();
    assertThat(cell(results, "reply-dropped", "list").sent().unknown()).isPositive();
    assertThat(cell(results, "reply-dropped", "list-auto-replay").duplicatedAs())
        .isEqualTo(new DuplicatedAs(1, 0));
  }

  @Test
  void slowNetworkRaisesLatencyByBothLegs() {
    passed(results, "slow-network", "list").isClean();
    assertThat(cell(results, "slow-network", "list").latency().p50Millis()).isGreaterThan(40);
  }

  @Test
  void handshakeIsNoProofThatTheMessagesWentThroughTheProxy() {
    Cell cell = cell(results, "short-and-slow", "around");

    assertThat(cell.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cell.reason()).contains("went around it");
  }

  @Test
  void cellThatEndedBeforeItsDrainKeepsItsDuplicatesAndHasNoLoss() {
    Cell cell = cell(results, "never-drained", "pubsub-overlap");

    assertThat(cell.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cell.counts()).isEqualTo(new Counts(new Sent(35, 0, 0), 0, 5, 0, 0, 0));
    assertThat(cell.observations()).anyMatch(line -> line.endsWith("Not yet handled: 30."));
  }

  @Test
  void crashAtTheLastMessageIsNotTakenForTheDrain() {
    assertThat(cell(results, "crash-at-the-end", "list-pop").verdict())
        .isEqualTo(Verdict.AS_EXPECTED);
  }

  @Test
  void groupsWithAStandbyEachGetEverything() {
    passed(results, "fan-out", "streams-cursor").isClean();
    assertThat(cell(results, "fan-out", "streams-cursor").groups()).isEqualTo(4);
  }

  @Test
  void drainWaitsOutASessionThatTheBrokerMakesLongerThanTheLease() {
    passed(results, "broker-has-the-say", "kafka-consumer-protocol").hasNoLoss();
  }

  @Test
  void replayReachesEveryPartition() {
    passed(results, "replay", "streams-partitioned").isClean();
  }

  private static LostAs lostAs(String scenario, String profile) {
    passed(results, scenario, profile);
    return cell(results, scenario, profile).lostAs();
  }
}
