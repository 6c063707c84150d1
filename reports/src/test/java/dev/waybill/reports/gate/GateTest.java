package dev.waybill.reports.gate;

import static dev.waybill.reports.Samples.cell;
import static dev.waybill.reports.Samples.clean;
import static dev.waybill.reports.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GateTest {
  private static Judgement judge(List<String> require, List<String> named, CellBuilder... cells) {
    Gate gate = Gate.of(require, named, null, false);
    return gate.verdicts(results(cells)).and(gate.demands(results(cells)));
  }

  private static Outcome outcome(List<String> named, Verdict... verdicts) {
    return judge(
            List.of(),
            named,
            Stream.of(verdicts)
                .map(each -> cell("s", "p", 9, 0, 0).verdict(each, "why"))
                .toArray(CellBuilder[]::new))
        .outcome();
  }

  @Test
  void verdictsDecideWithoutRequirements() {
    assertThat(outcome(List.of(), Verdict.AS_EXPECTED, Verdict.NOT_APPLICABLE, Verdict.SKIPPED))
        .isEqualTo(Outcome.PASSED);
    assertThat(outcome(List.of("s"), Verdict.NOT_APPLICABLE)).isEqualTo(Outcome.PASSED);
    assertThat(outcome(List.of("s"), Verdict.SKIPPED)).isEqualTo(Outcome.INCONCLUSIVE);
    assertThat(outcome(List.of(), Verdict.INCONCLUSIVE, Verdict.AS_EXPECTED))
        .isEqualTo(Outcome.INCONCLUSIVE);
    assertThat(outcome(List.of(), Verdict.VIOLATED, Verdict.INCONCLUSIVE))
        .isEqualTo(Outcome.VIOLATED);
  }

  @Test
  void requirementFailsOnAnExpectedAnomalyAndOnlyOnItsOwn() {
    Judgement judgement =
        judge(
            List.of("in-order", "no-loss"),
            List.of(),
            cell("a", "p", 5, 0, 0),
            cell("b", "p", 0, 5, 0),
            cell("c", "p", 0, 0, 5));

    assertThat(judgement.outcome()).isEqualTo(Outcome.VIOLATED);
    assertThat(judgement.text())
        .isEqualTo(
            """
            Required no-loss, in-order: FAILED in 2 of 3 cells.
              a on p breaks no-loss: lost 5 of 1,000
              c on p breaks in-order: 5 reordered
            """);
  }

  @Test
  void cellThatEndedEarlyCanBreakARequirementButNotMeetOne() {
    CellBuilder early = cell("s", "p", 0, 1, 0).verdict(Verdict.VIOLATED, "why").endedEarly(true);

    assertThat(judge(List.of("no-loss"), List.of(), early).text())
        .contains("no cell could show it");
    assertThat(judge(List.of("no-duplicates"), List.of(), early).text())
        .contains("FAILED in 1 of 1");
  }

  @Test
  void deadLetterBreaksNoLoss() {
    CellBuilder poisoned = clean("s", "p").counts(new Counts(new Sent(9, 0, 0), 0, 0, 0, 0, 1));

    assertThat(judge(List.of("no-loss"), List.of(), poisoned).outcome())
        .isEqualTo(Outcome.VIOLATED);
  }

  @Test
  void imposedCapCountsOnlyWhenNamed() {
    CellBuilder[] cells = {
      clean("baseline", "p"), cell("maxlen-trim", "p", 900, 0, 0).imposesCap(true)
    };

    assertThat(judge(List.of("no-loss"), List.of(), cells).outcome()).isEqualTo(Outcome.PASSED);
    assertThat(judge(List.of("no-loss"), List.of(), cells).text())
        .contains("Left out", "maxlen-trim");
    assertThat(judge(List.of("no-loss"), List.of("maxlen-trim"), cells).outcome())
        .isEqualTo(Outcome.VIOLATED);
  }

  @Test
  void requirementThatNoCellTestedIsNotMet() {
    assertThat(
            judge(List.of("no-loss"), List.of(), clean("s", "p").verdict(Verdict.SKIPPED, "why"))
                .outcome())
        .isEqualTo(Outcome.INCONCLUSIVE);
  }

  @Test
  void wrongOptionsAreRefusedAtOnce() {
    assertThatThrownBy(() -> Gate.of(List.of("no-dups"), List.of(), null, false))
        .hasMessageContaining("Unknown requirement 'no-dups'. Did you mean");
    assertThatThrownBy(() -> Gate.of(List.of(), List.of(), null, true))
        .hasMessageContaining("Add --baseline FILE");
  }

  @Test
  void historyFailsOnLossUnlessOtherRequirementsAreNamed() {
    Sent one = new Sent(1, 0, 0);

    assertThat(check(new Counts(one, 0, 1, 1, 0, 1))).isEqualTo(Outcome.PASSED);
    assertThat(check(new Counts(one, 1, 0, 0, 0, 0))).isEqualTo(Outcome.VIOLATED);
    assertThat(check(new Counts(one, 1, 0, 0, 0, 0), Requirement.IN_ORDER))
        .isEqualTo(Outcome.PASSED);
    assertThat(check(new Counts(one, 0, 1, 0, 0, 0), Requirement.NO_DUPLICATES))
        .isEqualTo(Outcome.VIOLATED);
    assertThat(check(new Counts(Counts.NONE.sent(), 0, 0, 0, 1, 0), Requirement.IN_ORDER))
        .isEqualTo(Outcome.VIOLATED);
    assertThat(check(Counts.NONE)).isEqualTo(Outcome.INCONCLUSIVE);
  }

  private static Outcome check(Counts counts, Requirement... requirements) {
    return HistoryVerdict.judge(counts, Map.of(), Set.of(requirements)).outcome();
  }
}
