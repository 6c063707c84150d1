package dev.waybill.reports.gate;

import static dev.waybill.reports.Samples.cell;
import static dev.waybill.reports.Samples.clean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.Samples;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdviceTest {
  private static final Results RESULTS =
      Samples.results(
          clean("calm", "pubsub"),
          cell("gone", "pubsub", 9, 0, 0),
          clean("replay", "pubsub").verdict(Verdict.NOT_APPLICABLE, "why"),
          clean("calm", "streams"),
          cell("gone", "streams", 0, 1, 0),
          clean("replay", "streams"),
          cell("trim", "streams", 9, 0, 0).imposesCap(true),
          clean("calm", "kafka"),
          clean("gone", "kafka").verdict(Verdict.INCONCLUSIVE, "why"),
          clean("calm", "variant"),
          clean("calm", "wrong").profileInfo(ProfileInfo.NONE.pitfallFixedBy("streams")));

  private static Judgement advise(String... scenarios) {
    return Advice.of(RESULTS, Set.of(Requirement.NO_LOSS), List.of(scenarios));
  }

  @Test
  void profilesAreSortedByWhatTheyProved() {
    assertThat(advise().outcome()).isEqualTo(Outcome.PASSED);
    assertThat(advise().text())
        .endsWith(
            """
            Met:
              streams: in 3 scenarios

            Not proven:
              kafka
                gone: inconclusive
              variant: tested only in calm

            Not met:
              pubsub
                gone: lost 9 of 1,000
            """);
  }

  @Test
  void namedScenarioCountsWithItsCapAndItsFeature() {
    assertThat(advise("trim").outcome()).isEqualTo(Outcome.VIOLATED);
    assertThat(advise("replay").text()).contains("Not met:\n  pubsub\n    replay: not applicable");
    assertThat(advise("calm", "replay").text()).contains("variant\n    replay: not tested");
  }

  @Test
  void neitherLuckNorASingleGroupMeetsANeed() {
    Results results =
        Samples.results(
            clean("fan-out", "list"),
            clean("fan-out", "lucky")
                .groups(2)
                .expectations(
                    List.of(new Expectation(Anomaly.LOST, Expectation.Rule.ALLOWED, "why"))));

    assertThat(Advice.of(results, Set.of(Requirement.NO_LOSS), List.of("fan-out")).text())
        .contains(
            "Met:\n  none",
            "lucky\n    fan-out: held this time",
            "list\n    fan-out: one group only");
  }

  @Test
  void unknownScenarioIsRefused() {
    assertThatThrownBy(() -> advise("gon"))
        .hasMessage("These results have no scenario 'gon'. Did you mean 'gone'?");
  }
}
