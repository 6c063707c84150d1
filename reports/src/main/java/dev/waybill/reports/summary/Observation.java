package dev.waybill.reports.summary;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Every run of one scenario on one profile, which a matrix shows as the worst of them. */
public record Observation(List<Cell> runs) {
  private static final Comparator<Cell> GRAVITY =
      Comparator.comparing((Cell cell) -> cell.verdict() == Verdict.VIOLATED)
          .thenComparing(Tone::of)
          .thenComparingLong(Cell::lost)
          .thenComparingLong(Cell::duplicates);

  public Cell worst() {
    return Collections.max(runs, GRAVITY);
  }

  public String scenario() {
    return runs.get(0).scenario();
  }

  public String profile() {
    return runs.get(0).profile();
  }

  public ProfileInfo profileInfo() {
    return runs.get(0).profileInfo();
  }

  public Tone tone() {
    return Tone.of(worst());
  }

  public boolean violated() {
    return any(Verdict.VIOLATED);
  }

  /** Whether any run got this verdict. */
  public boolean any(Verdict verdict) {
    return runs.stream().anyMatch(cell -> cell.verdict() == verdict);
  }

  /** Whether the scenario allowed this anomaly without forcing it, so that its absence is luck. */
  public boolean leavesToChance(Anomaly anomaly) {
    return runs.stream()
        .flatMap(cell -> cell.expectations().stream())
        .anyMatch(
            each ->
                each.anomaly() == anomaly
                    && each.rule() == Expectation.Rule.ALLOWED
                    && !each.upToSubject());
  }

  /** Whether the anomaly showed, or was absent only by luck. */
  public boolean risks(Anomaly anomaly) {
    return shows(anomaly) || leavesToChance(anomaly);
  }

  /** Whether the other does not risk the anomaly, or has yet to show one that is certain here. */
  public boolean isWorseThan(Observation other, Anomaly anomaly) {
    boolean certain = shows(anomaly) && !leavesToChance(anomaly);
    return certain ? !other.shows(anomaly) : risks(anomaly) && !other.risks(anomaly);
  }

  /**
   * Whether the profile lacks the scenario's feature, or could serve fan-out with one group only.
   */
  public boolean lacksFeature() {
    boolean fanOut = scenario().equals(Guarantee.GROUPS.decisiveScenario());
    return notOffered() || (fanOut && complete() && worst().groups() < 2);
  }

  /** Whether the scenario does not apply for want of a feature, and not because of the handler. */
  public boolean notOffered() {
    return any(Verdict.NOT_APPLICABLE)
        && Stream.of(Guarantee.values())
            .noneMatch(
                each ->
                    each.decisiveScenario().equals(scenario()) && each.isDeclaredBy(profileInfo()));
  }

  /** Whether every run ran to its end. */
  public boolean complete() {
    return runs.stream().allMatch(Cell::complete);
  }

  /** Whether a run whose counts can be relied on showed this anomaly. */
  public boolean shows(Anomaly anomaly) {
    return runs.stream().anyMatch(cell -> cell.conclusive() && cell.counts().of(anomaly) > 0);
  }

  /**
   * What was observed, such as {@code lost 3,000 of 3,400}, {@code 1 duplicate} or {@code clean}.
   */
  public List<String> phrases() {
    Cell worst = worst();
    List<String> phrases = new ArrayList<>(phrases(worst));
    long alike = runs.stream().filter(cell -> alike(cell, worst)).count();
    if (alike < runs.size()) {
      phrases.add("in " + alike + " of " + runs.size() + " runs");
    }
    return phrases;
  }

  /** What one run observed. */
  public static List<String> phrases(Cell cell) {
    if (!cell.conclusive()) {
      return List.of(Words.verdict(cell.verdict()));
    }
    List<String> anomalies = Words.anomalies(cell.counts(), cell.groups());
    return anomalies.isEmpty() ? List.of("clean") : anomalies;
  }

  /** The phrases as one line, which also says if the profile broke its own declaration. */
  public String text() {
    return (violated() ? "VIOLATED: " : "") + String.join(", ", phrases());
  }

  private static boolean alike(Cell one, Cell other) {
    return one.verdict() == other.verdict()
        && one.counts().anomalies().equals(other.counts().anomalies());
  }
}
