package dev.waybill.scenarios;

import static dev.waybill.ledger.results.Anomaly.DUPLICATES;
import static dev.waybill.ledger.results.Anomaly.LOST;
import static dev.waybill.scenarios.Runs.cell;
import static dev.waybill.scenarios.Runs.passed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.DuplicatedAs;
import dev.waybill.ledger.results.LostAs;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every row of the core table, on real servers. */
final class CoreSuiteTest {
  private static final List<String> RELIABLE =
      List.of("list", "streams-cursor", "streams", "kafka");

  private static Results results;

  @BeforeAll
  static void run(@TempDir Path folder) {
    results =
        Runs.suite(
            folder,
            """
            profiles: [pubsub, list-pop, list, streams-cursor, streams, kafka]
            scenarios:
              baseline:
              subscriber-gone: {parameters: {outage: 2s, rate: 70}}
              crash-before-ack: {parameters: {messages: 200, crash-at: 37}, settings: {batch: 1}}
              crash-before-handle: {parameters: {messages: 200, crash-at: 1}, settings: {batch: 1}}
              maxlen-trim: {parameters: {messages: 700, maxlen: 123}}
              output-buffer:
              cap-never-reached: {based-on: maxlen-trim, parameters: {messages: 50}, profiles: [streams, kafka]}
              crash-never-reached: {based-on: crash-before-ack, parameters: {messages: 20, crash-at: 21}, profiles: [list-pop]}
              buffer-never-full: {based-on: output-buffer, parameters: {messages: 10}, profiles: [pubsub, list]}
              no-outage: {based-on: subscriber-gone, parameters: {outage: 0s}, profiles: [streams]}
              nothing-sent: {based-on: baseline, parameters: {messages: 0}, profiles: [list]}
              several-handlers: {based-on: crash-before-ack, settings: {concurrency: 4, batch: 10}, profiles: [pubsub, streams]}
              output-buffer-soft: {profiles: [pubsub]}
              faster-than-the-buffer: {based-on: baseline, parameters: {messages: 400, size: 256KiB}, profiles: [pubsub]}
            """);
  }

  @Test
  void baselineIsCleanEverywhere() {
    for (String profile : Runs.SIX) {
      passed(results, "baseline", profile).isClean();
      assertThat(cell(results, "baseline", profile).sent()).isEqualTo(new Sent(2000, 0, 0));
    }
    passed(results, "faster-than-the-buffer", "pubsub").isClean();
  }

  @Test
  void onlyPubSubLosesWhatWasPublishedWhileItWasAway() {
    Cell pubsub = cell(results, "subscriber-gone", "pubsub");

    passed(results, "subscriber-gone", "pubsub").shows(LOST, 140);
    assertThat(pubsub.lostAs()).isEqualTo(new LostAs(140, 0, 0, 0));
    assertThat(pubsub.fix().profile()).isEqualTo("streams");
    passed(results, "subscriber-gone", "list-pop").isClean();
    RELIABLE.forEach(profile -> passed(results, "subscriber-gone", profile).isClean());
  }

  @Test
  void crashBeforeAckRepeatsExactlyOneWithABatchOfOne() {
    for (String profile : RELIABLE) {
      Cell cell = cell(results, "crash-before-ack", profile);

      passed(results, "crash-before-ack", profile).shows(DUPLICATES, 1).hasNoLoss().isInOrder();
      assertThat(cell.examples().get(DUPLICATES)).containsExactly("37");
      assertThat(cell.duplicatedAs()).isEqualTo(new DuplicatedAs(0, 1));
      assertThat(cell.fault().evidence())
          .anyMatch(line -> line.contains("SIGKILL") && line.contains("137"));
    }
    passed(results, "crash-before-ack", "list-pop").isClean();
    passed(results, "crash-before-ack", "pubsub").hasNoDuplicates();
    assertThat(cell(results, "crash-before-ack", "pubsub").examples().get(LOST))
        .first()
        .isEqualTo("38");
  }

  @Test
  void crashBeforeHandlingLosesTheMessageInHandOnlyWhereItIsNotKept() {
    RELIABLE.forEach(profile -> passed(results, "crash-before-handle", profile).isClean());
    passed(results, "crash-before-handle", "list-pop").shows(LOST, 1);
    assertThat(cell(results, "crash-before-handle", "pubsub").examples().get(LOST))
        .first()
        .isEqualTo("1");
  }

  @Test
  void severalHandlersWidenWhatACrashMayTouch() {
    passed(results, "several-handlers", "pubsub");
    passed(results, "several-handlers", "streams").hasNoLoss();
  }

  @Test
  void stayingOverTheSoftLimitDisconnectsThoughTheKernelKeepsTakingMore() {
    passed(results, "output-buffer-soft", "pubsub");
    assertThat(cell(results, "output-buffer-soft", "pubsub").observations())
        .anyMatch(line -> line.contains("was forgiven"));
  }

  @Test
  void aCapLosesExactlyWhatItOvertook() {
    List.of("list-pop", "list", "streams-cursor", "streams")
        .forEach(profile -> passed(results, "maxlen-trim", profile).shows(LOST, 700 - 123));
    Cell kafka = cell(results, "maxlen-trim", "kafka");
    passed(results, "maxlen-trim", "kafka");
    assertThat(kafka.fault().evidence())
        .anyMatch(line -> line.startsWith("The log start offset is " + kafka.lost() + " "));
    assertThat(cell(results, "maxlen-trim", "pubsub").verdict()).isEqualTo(Verdict.NOT_APPLICABLE);
  }

  @Test
  void redisDisconnectsAStalledSubscriberAndThePublisherIsNotTold() {
    Cell pubsub = cell(results, "output-buffer", "pubsub");

    passed(results, "output-buffer", "pubsub");
    assertThat(pubsub.lost()).isPositive();
    assertThat(pubsub.sent().rejected() + pubsub.sent().unknown()).isZero();
    assertThat(pubsub.fault().evidence()).anyMatch(line -> line.contains("output buffer limits"));
    passed(results, "output-buffer", "list-pop").isClean();
    RELIABLE.forEach(profile -> passed(results, "output-buffer", profile).isClean());
  }

  @ParameterizedTest
  @CsvSource({
    "cap-never-reached, streams, removed none",
    "cap-never-reached, kafka, removed none",
    "crash-never-reached, list-pop, never came to the point",
    "buffer-never-full, pubsub, did not disconnect",
    "buffer-never-full, list, would fit",
    "no-outage, streams, No publish was confirmed while",
    "nothing-sent, list, proves nothing"
  })
  void aFaultThatDidNotFireIsInconclusive(String scenario, String profile, String reason) {
    Cell cell = cell(results, scenario, profile);

    assertThat(cell.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cell.reason()).contains(reason);
    assertThat(cell.fault().fired()).isFalse();
    assertThat(cell.lost()).isZero();
  }
}
