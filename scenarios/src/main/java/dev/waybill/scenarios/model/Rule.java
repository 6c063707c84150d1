package dev.waybill.scenarios.model;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.Fix;
import java.util.Optional;

/**
 * What a scenario expects of one anomaly. Rules that hold together add up: the strongest level
 * counts, within the union of their reaches. An anomaly that no rule allows is forbidden.
 *
 * @param because one sentence, which is also given as the cause when the anomaly shows
 * @param upToSubject whether the user's code, and not chance, decides if it shows
 */
public record Rule(
    Condition condition,
    Anomaly anomaly,
    Expectation.Rule level,
    Reach reach,
    String because,
    Optional<Fix> fix,
    boolean upToSubject) {
  public Rule(
      Condition condition,
      Anomaly anomaly,
      Expectation.Rule level,
      Reach reach,
      String because,
      Optional<Fix> fix) {
    this(condition, anomaly, level, reach, because, fix, false);
  }

  /** This rule, for an anomaly that the user's code decides. */
  public Rule leftToSubject() {
    return new Rule(condition, anomaly, level, reach, because, fix, true);
  }
}
