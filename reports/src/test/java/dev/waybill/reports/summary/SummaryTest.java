package dev.waybill.reports.summary;

import static dev.waybill.reports.Samples.cell;
import static dev.waybill.reports.Samples.clean;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.Samples;
import dev.waybill.reports.summary.Claim.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;

class SummaryTest {
  private static Matrix matrix(CellBuilder... cells) {
    return new Matrix(Samples.results(cells));
  }

  @Test
  void onlyWidelyUsedProfilesGetAColumn() {
    Matrix matrix = new Matrix(Samples.sparse(35));

    assertThat(matrix.columns())
        .containsExactly("main-0", "main-1", "main-2", "main-3", "main-4", "main-5");
    assertThat(matrix.variants("scenario-3"))
        .extracting(Observation::profile)
        .containsExactly("variant-1");
    assertThat(matrix.pitfalls())
        .hasSize(12)
        .allMatch(each -> matrix.fixOf(each).orElseThrow().profile().equals("main-1"));
  }

  @Test
  void repeatsAreShownAsTheirWorst() {
    Observation seen =
        matrix(clean("s", "p"), cell("s", "p", 3, 1, 0), cell("s", "p", 2, 1, 0)).all().get(0);

    assertThat(seen.text()).isEqualTo("lost 3 of 1,000, 1 duplicate, in 2 of 3 runs");
    assertThat(seen.tone()).isEqualTo(Tone.LOSS);
  }

  @Test
  void lossIsSetAgainstWhatAllGroupsWereOwed() {
    assertThat(matrix(cell("s", "p", 1500, 0, 0).groups(2)).all().get(0).text())
        .isEqualTo("lost 1,500 of 2,000");
  }

  @Test
  void cleanCellThatCouldNotHaveShownALossEstablishesNothing() {
    assertThat(Guarantee.CRASH.of(matrix(clean("crash-before-ack", "pop")), "pop").answer())
        .isEqualTo(Answer.NOT_TESTED);
  }

  @Test
  void anyOfItsScenariosRefutesAGuarantee() {
    Claim claim =
        Guarantee.CRASH.of(
            matrix(clean("crash-before-handle", "p"), cell("crash-takeover", "p", 1, 0, 0)), "p");

    assertThat(claim.answer()).isEqualTo(Answer.NO);
    assertThat(claim.evidence())
        .extracting(Observation::scenario)
        .containsExactly("crash-takeover");
  }

  @Test
  void cellsThatDidNotRunToTheirEndClaimNothing() {
    Matrix matrix =
        matrix(
            cell("replay", "a", 9, 0, 0).verdict(Verdict.INCONCLUSIVE, "why"),
            clean("replay", "b").verdict(Verdict.SKIPPED, "why"),
            clean("replay", "c").verdict(Verdict.NOT_APPLICABLE, "why"));

    assertThat(
            matrix.columns().stream().map(profile -> Guarantee.REPLAY.of(matrix, profile).answer()))
        .containsExactly(Answer.INCONCLUSIVE, Answer.NOT_TESTED, Answer.NOT_OFFERED);
  }

  @Test
  void luckIsNoGuarantee() {
    Expectation mayLose = new Expectation(Anomaly.LOST, Expectation.Rule.ALLOWED, "why");
    Matrix matrix = matrix(clean("power-cut", "p").expectations(List.of(mayLose)));

    assertThat(Guarantee.POWER_CUT.of(matrix, "p").answer()).isEqualTo(Answer.NOT_PROMISED);
  }

  @Test
  void featureThatAProfileDoesNotDeclareRulesItOutOfAJobUntested() {
    Matrix matrix =
        matrix(
            clean("baseline", "list").profileInfo(ProfileInfo.of("", "", List.of("shared"))),
            clean("baseline", "pubsub").profileInfo(ProfileInfo.of("", "", List.of("broadcast"))));
    Job job = new Job("", "", List.of(Guarantee.GROUPS));

    assertThat(job.fit(matrix, "list").missed()).containsExactly(Guarantee.GROUPS);
    assertThat(job.fit(matrix, "pubsub").unproven()).containsExactly(Guarantee.GROUPS);
  }

  @Test
  void deadLettersViolationsAndOtherLossesAllSpoilAYes() {
    Matrix matrix =
        matrix(
            clean("crash-before-handle", "dead")
                .counts(new Counts(new Sent(9, 0, 0), 0, 0, 0, 0, 1)),
            cell("crash-before-handle", "violated", 0, 0, 1).verdict(Verdict.VIOLATED, "why"),
            clean("crash-before-handle", "capped"),
            cell("subscriber-gone", "capped", 9, 0, 0));

    assertThat(matrix.columns().stream().map(profile -> Guarantee.delivery(matrix, profile)))
        .containsExactly("may lose", "inconclusive", "may lose");
  }

  @Test
  void skippedRunTakesNothingFromARealOne() {
    Matrix matrix =
        matrix(
            clean("broker-kill", "p").verdict(Verdict.SKIPPED, "why"), clean("broker-kill", "p"));

    assertThat(Guarantee.BROKER_RESTART.of(matrix, "p").answer()).isEqualTo(Answer.YES);
  }

  @Test
  void jobThatTrustsTheBrokerIsToldOfAPowerCut() {
    Matrix matrix = matrix(cell("power-cut", "p", 9, 0, 0));

    assertThat(Job.ALL.stream().filter(job -> !job.caveats(matrix, "p").isEmpty()).map(Job::title))
        .containsExactly("Order and payment events");
  }

  @Test
  void oneGroupIsNoFanOut() {
    Matrix matrix = matrix(clean("fan-out", "list"), clean("fan-out", "streams").groups(2));

    assertThat(
            matrix.columns().stream().map(profile -> Guarantee.GROUPS.of(matrix, profile).answer()))
        .containsExactly(Answer.NO, Answer.YES);
  }

  @Test
  void deliveryAndJobsFollowFromTheCrashes() {
    Matrix matrix =
        matrix(
            clean("crash-before-ack", "pop"),
            cell("crash-before-handle", "pop", 1, 0, 0),
            cell("crash-before-ack", "log", 0, 1, 0),
            clean("crash-before-handle", "log"),
            clean("subscriber-gone", "log"),
            clean("subscriber-gone", "new"));
    Job queue =
        Job.ALL.stream().filter(job -> job.title().equals("Work queue")).findFirst().orElseThrow();

    assertThat(matrix.columns().stream().map(profile -> Guarantee.delivery(matrix, profile)))
        .containsExactly("at most once", "at least once", "not tested");
    assertThat(queue.fit(matrix, "pop").missed()).containsExactly(Guarantee.CRASH);
    assertThat(queue.fit(matrix, "log").proven()).isTrue();
    assertThat(queue.fit(matrix, "new"))
        .isEqualTo(new Job.Fit("new", List.of(), List.of(Guarantee.CRASH)));
  }
}
