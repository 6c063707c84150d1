package dev.waybill.reports.gate;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Which profiles met some requirements in saved results. Pitfalls are never advised. */
public final class Advice {
  private final Set<Requirement> requirements;
  private final List<String> named;
  private final List<String> met = new ArrayList<>();

  private final List<String> unproven = new ArrayList<>();
  private final List<String> failed = new ArrayList<>();

  private Advice(Set<Requirement> requirements, List<String> named) {
    this.requirements = requirements;
    this.named = named;
  }

  /**
   * Passes if some profile met the requirements.
   *
   * @param scenarios the scenarios that matter; none means all that impose no cap
   */
  public static Judgement of(
      Results results, Set<Requirement> requirements, List<String> scenarios) {
    scenarios.forEach(results::requireScenario);
    Advice advice = new Advice(requirements, scenarios.stream().distinct().toList());
    Matrix matrix =
        new Matrix(results.withCells(results.cells().stream().filter(advice::matters).toList()));
    for (String profile : matrix.soundProfiles()) {
      advice.weigh(matrix, profile);
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "Required "
            + Requirement.labels(requirements)
            + " in "
            + (scenarios.isEmpty()
                ? Words.count(matrix.rows().size(), "scenario")
                : String.join(", ", advice.named))
            + ".");
    if (scenarios.isEmpty()) {
      lines.addAll(Gate.leftOut(results, advice::matters));
    }
    section(lines, "Met", advice.met.isEmpty() ? List.of("  none") : advice.met);

    section(lines, "Not proven", advice.unproven);
    section(lines, "Not met", advice.failed);
    return new Judgement(advice.outcome(), lines);
  }

  private boolean matters(Cell cell) {
    return named.isEmpty() ? !cell.imposesCap() : named.contains(cell.scenario());
  }

  private void weigh(Matrix matrix, String profile) {
    List<String> failures = new ArrayList<>();
    List<String> doubts = new ArrayList<>();
    List<String> passes = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    for (String scenario : matrix.rows()) {
      Observation seen = matrix.at(scenario, profile).orElse(null);
      if (seen != null && fails(seen)) {
        boolean oneGroup = seen.complete() && seen.lacksFeature();
        failures.add("    " + scenario + ": " + (oneGroup ? "one group only" : seen.text()));
      } else if (seen != null
          && seen.complete()
          && requirements.stream().flatMap(Requirement::forbidden).anyMatch(seen::leavesToChance)) {
        doubts.add("    " + scenario + ": held this time, but is not promised");
      } else if (seen != null && seen.complete()) {
        passes.add(scenario);
      } else if (!named.isEmpty() || (seen != null && seen.any(Verdict.INCONCLUSIVE))) {
        doubts.add("    " + scenario + ": " + (seen == null ? "not tested" : seen.text()));
      } else {
        gaps.add(scenario);
      }
    }
    if (!failures.isEmpty() || !doubts.isEmpty() || passes.isEmpty()) {
      List<String> lines = failures.isEmpty() ? unproven : failed;
      lines.add("  " + profile);
      lines.addAll(failures.isEmpty() ? doubts : failures);
    } else if (gaps.size() > passes.size()) {
      unproven.add("  " + profile + ": tested only in " + String.join(", ", passes));
    } else {
      String untested = gaps.isEmpty() ? "" : "; not tested in " + String.join(", ", gaps);
      met.add("  " + profile + ": in " + Words.count(passes.size(), "scenario") + untested);
    }
  }

  /** Whoever names a scenario needs its feature, so lacking it is a failure too. */
  private boolean fails(Observation seen) {
    return seen.violated()
        || (!named.isEmpty() && seen.lacksFeature())
        || seen.runs().stream()
            .anyMatch(
                cell ->
                    cell.conclusive()
                        && !Requirement.brokenBy(cell.counts(), requirements).isEmpty());
  }

  private Outcome outcome() {
    if (!met.isEmpty()) {
      return Outcome.PASSED;
    }
    boolean hope = !unproven.isEmpty() || failed.isEmpty();
    return hope ? Outcome.INCONCLUSIVE : Outcome.VIOLATED;
  }

  private static void section(List<String> lines, String title, List<String> body) {
    if (!body.isEmpty()) {
      lines.addAll(List.of("", title + ":"));
      lines.addAll(body);
    }
  }
}
