package dev.waybill.scenarios.plan;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.Fix;
import dev.waybill.scenarios.model.Condition;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Reach;
import dev.waybill.scenarios.model.Rule;
import dev.waybill.scenarios.model.Scenario;
import dev.waybill.scenarios.model.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fits a scenario's expectations to a client that is not Waybill's: a pitfall, or the user's. */
final class OwnCodeRules {
  private static final Condition ALWAYS = new Condition(List.of(), List.of());

  private OwnCodeRules() {}

  static List<Rule> adjust(List<Rule> rules, Scenario scenario, Profile profile, Subject subject) {
    List<Rule> adjusted = new ArrayList<>(rules);
    boolean program = subject.command().isPresent();
    profile
        .pitfall()
        .ifPresent(
            pitfall -> {
              adjusted.removeIf(rule -> rule.anomaly() == pitfall.shows());
              adjusted.replaceAll(rule -> notRequired(rule, rule.reach()));
              adjusted.add(0, showing(pitfall, scenario));
            });
    if (program || subject.clients().handler() != null) {
      // Code that is idempotent shows no duplicate, and a program's batch size is unknown.
      adjusted.replaceAll(
          rule ->
              rule.anomaly() == Anomaly.DUPLICATES || rule.anomaly() == Anomaly.REORDERED
                  ? forOwnCode(rule, program ? Reach.ANY : rule.reach())
                  : rule);
    }
    if (program) {
      adjusted.add(
          allow(
              Anomaly.REORDERED, "The program declares no order; --require in-order demands it."));
      adjusted.add(
          allow(
                  Anomaly.DEAD_LETTERED,
                  "The program gave up on these; --require no-loss forbids that.")
              .leftToSubject());
    }
    return List.copyOf(adjusted);
  }

  private static Rule showing(Profile.Pitfall pitfall, Scenario scenario) {
    return new Rule(
        ALWAYS,
        pitfall.shows(),
        pitfall.scenario().equals(scenario.name())
            ? Expectation.Rule.REQUIRED
            : Expectation.Rule.ALLOWED,
        Reach.ANY,
        pitfall.because(),
        Optional.of(
            new Fix("Do as the " + pitfall.fixedBy() + " profile does.", pitfall.fixedBy())));
  }

  /** A forced redelivery always comes, so whether it is handled twice says what the code does. */
  private static Rule forOwnCode(Rule rule, Reach reach) {
    boolean forced =
        rule.anomaly() == Anomaly.DUPLICATES && rule.level() == Expectation.Rule.REQUIRED;
    return forced ? notRequired(rule, reach).leftToSubject() : notRequired(rule, reach);
  }

  private static Rule notRequired(Rule rule, Reach reach) {
    return rule.level() == Expectation.Rule.FORBIDDEN
        ? rule
        : new Rule(
            ALWAYS, rule.anomaly(), Expectation.Rule.ALLOWED, reach, rule.because(), rule.fix());
  }

  private static Rule allow(Anomaly anomaly, String because) {
    return new Rule(
        ALWAYS, anomaly, Expectation.Rule.ALLOWED, Reach.ANY, because, Optional.empty());
  }
}
