package dev.waybill.scenarios;

import static dev.waybill.scenarios.Runs.cell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harness convicts a broken adapter, and acquits the same one without its flaw. */
final class ConvictionTest {
  private static Results results;

  @BeforeAll
  static void run(@TempDir Path folder) {
    results =
        Runs.suite(
            folder,
            """
            profiles:
              flawed: {parameters: {drain-timeout: 5s}}
              drops: {based-on: flawed, settings: {flaw: drops}}
              repeats: {based-on: flawed, settings: {flaw: repeats}}
              swaps: {based-on: flawed, settings: {flaw: swaps}}
              corrupts: {based-on: flawed, settings: {flaw: corrupts}}
              lossy: {based-on: flawed, settings: {over: redis-pubsub}}
              lossy-drops: {based-on: lossy, settings: {flaw: drops}}
              lossy-drops-late: {based-on: lossy-drops, settings: {victim: 490}}
              lossy-repeats: {based-on: lossy, settings: {flaw: repeats}}
              lossy-swaps: {based-on: lossy, settings: {flaw: swaps}}
              lossy-corrupts: {based-on: lossy, settings: {flaw: corrupts}}
              repeats-late: {based-on: repeats, settings: {victim: 990}}
            scenarios:
              baseline: {profiles: [flawed, drops, repeats, swaps, corrupts]}
              subscriber-gone:
                parameters: {outage: 1s}
                profiles: [lossy, lossy-drops, lossy-drops-late, lossy-repeats, lossy-swaps, lossy-corrupts]
              crash-before-ack: {profiles: [flawed, repeats-late, lossy-drops]}
              poison-message-unlimited: {parameters: {crash-at: 10}, profiles: [drops]}
              burst: {profiles: [lossy-drops]}
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "baseline, drops, LOST, 1, id 10",
    "baseline, repeats, DUPLICATES, 1, id 10",
    "baseline, swaps, REORDERED, 1, id 10",
    "baseline, corrupts, UNEXPECTED, 1, id 10",
    "subscriber-gone, lossy-drops, LOST, 101, id 10",
    "subscriber-gone, lossy-drops-late, LOST, 101, id 490",
    "subscriber-gone, lossy-repeats, DUPLICATES, 1, id 10",
    "subscriber-gone, lossy-swaps, REORDERED, 1, id 10",
    "subscriber-gone, lossy-corrupts, UNEXPECTED, 1, id 10",
    "crash-before-ack, lossy-drops, LOST, 261, id 10",
    "poison-message-unlimited, drops, LOST, 1, id 10",
    "burst, lossy-drops, LOST, 1, id 10"
  })
  void eachFlawIsAViolationEvenWhereSomeLossIsExpected(
      String scenario, String profile, Anomaly anomaly, long count, String named) {
    Cell cell = cell(results, scenario, profile);

    assertThat(cell.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(cell.counts().of(anomaly)).isEqualTo(count);
    assertThat(cell.reason()).contains("(" + named + ")");
  }

  @Test
  void aRepeatOutsideTheCrashedBatchIsAViolationWhereDuplicatesAreRequired() {
    Cell cell = cell(results, "crash-before-ack", "repeats-late");

    assertThat(cell.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(cell.reason()).contains("(id 990)");
  }

  @Test
  void aSoundThirdPartyAdapterIsGradedByWhatItDeclares() {
    Runs.passed(results, "baseline", "flawed").isClean();
    Runs.passed(results, "crash-before-ack", "flawed").hasNoLoss();
    Runs.passed(results, "subscriber-gone", "lossy").shows(Anomaly.LOST, 100);
  }
}
