package dev.waybill.scenarios.judge;

import dev.waybill.ledger.check.Findings;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Reach;
import dev.waybill.scenarios.model.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Holds one cell's findings against its rules. */
public final class Judge {
  private static final int IDS_NAMED = 5;

  private final CellPlan plan;
  private final Exposure exposure;
  private final History history;
  private final Findings findings;
  private final Counts counts;

  public Judge(CellPlan plan, Exposure exposure, History history, Findings findings) {
    this.plan = plan;
    this.exposure = exposure;
    this.history = history;
    this.findings = findings;
    this.counts = findings.counts();
  }

  /** What is expected of each anomaly. */
  public static List<Expectation> expectations(CellPlan plan) {
    return Stream.of(Anomaly.values())
        .map(
            anomaly ->
                strongest(plan, anomaly)
                    .map(
                        rule ->
                            new Expectation(
                                anomaly,
                                rule.level(),
                                rule.because(),
                                plan.rules().stream()
                                    .anyMatch(
                                        each -> each.anomaly() == anomaly && each.upToSubject())))
                    .orElseGet(
                        () ->
                            new Expectation(
                                anomaly,
                                Expectation.Rule.FORBIDDEN,
                                "Nothing in this scenario can excuse it.")))
        .toList();
  }

  private static Optional<Rule> strongest(CellPlan plan, Anomaly anomaly) {
    return plan.rules().stream()
        .filter(rule -> rule.anomaly() == anomaly)
        .max(Comparator.comparing(Rule::level));
  }

  /** A sentence for each anomaly that showed where it must not. */
  public List<String> violations() {
    return counts.anomalies().stream().flatMap(anomaly -> violation(anomaly).stream()).toList();
  }

  /** A sentence for each required anomaly that did not show. */
  public List<String> missing() {
    return expectations(plan).stream()
        .filter(each -> each.rule() == Expectation.Rule.REQUIRED && counts.of(each.anomaly()) == 0)
        .map(
            each ->
                "The scenario requires an anomaly that did not show: "
                    + Words.name(each.anomaly())
                    + ".")
        .toList();
  }

  /** The rule that explains the gravest anomaly that showed. */
  public Optional<Rule> explanation() {
    return counts.anomalies().stream()
        .flatMap(anomaly -> strongest(plan, anomaly).stream())
        .filter(rule -> rule.level() != Expectation.Rule.FORBIDDEN)
        .findFirst();
  }

  private Optional<String> violation(Anomaly anomaly) {
    List<Reach> reaches =
        plan.rules().stream()
            .filter(rule -> rule.anomaly() == anomaly && rule.level() != Expectation.Rule.FORBIDDEN)
            .map(Rule::reach)
            .distinct()
            .toList();
    RoaringBitmap shown = findings.ids(anomaly);
    String observed = "Observed: " + Words.anomaly(anomaly, counts.of(anomaly));
    if (reaches.isEmpty()) {
      String why = strongest(plan, anomaly).map(rule -> " " + rule.because()).orElse("");
      return Optional.of(observed + ", which is forbidden (" + named(shown) + ")." + why);
    }
    if (reaches.contains(Reach.ANY)) {
      return Optional.empty();
    }
    Reaches within = new Reaches(plan, exposure, history);
    RoaringBitmap outside = shown.clone();
    reaches.forEach(reach -> outside.andNot(within.ids(reach)));
    if (!outside.isEmpty()) {
      return Optional.of(
          observed
              + ", and the fault could not have touched "
              + Words.number(outside.getLongCardinality())
              + " of those messages ("
              + named(outside)
              + ").");
    }
    long most = shown.getLongCardinality() * exposure.faults() * findings.groups().size();
    if (anomaly == Anomaly.DUPLICATES
        && reaches.equals(List.of(Reach.LAST_BATCH))
        && counts.duplicates() > most) {
      return Optional.of(
          observed + ", though each fault can repeat a message only once (" + named(shown) + ").");
    }
    return Optional.empty();
  }

  private String named(RoaringBitmap ids) {
    return ids.stream()
        .limit(IDS_NAMED)
        .mapToObj(history::label)
        .collect(
            Collectors.joining(
                ", ",
                ids.getCardinality() == 1 ? "id " : "ids ",
                ids.getCardinality() > IDS_NAMED ? ", ..." : ""));
  }
}
