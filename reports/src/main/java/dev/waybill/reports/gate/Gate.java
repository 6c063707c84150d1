package dev.waybill.reports.gate;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges a run's results as a whole, which gives the exit code. */
public final class Gate {
  private final Set<Requirement> requirements;
  private final Set<String> namedScenarios;
  private final @Nullable Baseline baseline;
  private final boolean updateBaseline;

  private Gate(
      Set<Requirement> requirements,
      Set<String> namedScenarios,
      @Nullable Baseline baseline,
      boolean updateBaseline) {
    this.requirements = requirements;
    this.namedScenarios = namedScenarios;
    this.baseline = baseline;
    this.updateBaseline = updateBaseline;
  }

  /**
   * Checks the options and reads the baseline, so call it before any broker starts.
   *
   * @param require the words of {@code --require}
   * @param namedScenarios the scenarios that the user asked for by name
   * @throws IllegalArgumentException if an option or the baseline is wrong
   */
  public static Gate of(
      Collection<String> require,
      Collection<String> namedScenarios,
      @Nullable Path baseline,
      boolean updateBaseline) {
    if (updateBaseline && baseline == null) {
      throw new IllegalArgumentException(
          "--update-baseline needs the file to write. Add --baseline FILE.");
    }
    return new Gate(
        Requirement.parse(require),
        Set.copyOf(namedScenarios),
        baseline == null ? null : Baseline.open(baseline, updateBaseline),
        updateBaseline);
  }

  /** The results with a note of which scenarios were named, so that a later gate knows too. */
  public Results noteNamed(Results results) {
    return results.withCells(
        results.cells().stream()
            .map(cell -> cell.toBuilder().named(isNamed(cell)).build())
            .toList());
  }

  /** Judges the requirements and the baseline alone, and updates the latter if asked to. */
  public Judgement demands(Results results) {
    Judgement judgement = Judgement.NONE;
    if (!requirements.isEmpty()) {
      judgement = judgement.and(requirements(results));
    }
    if (baseline != null) {
      Matrix matrix = new Matrix(results);
      judgement =
          judgement.and(updateBaseline ? baseline.update(matrix) : baseline.compare(matrix));
    }
    return judgement;
  }

  /** Whether requirements apply to a cell: a cap that the profile lacks counts only if named. */
  private boolean counts(Cell cell) {
    return !cell.imposesCap() || isNamed(cell);
  }

  /** A cell that ended early can break a requirement, but not meet one. */
  private boolean decidesRequirements(Cell cell) {
    return cell.complete()
        || (cell.conclusive() && !Requirement.brokenBy(cell.counts(), requirements).isEmpty());
  }

  private boolean isNamed(Cell cell) {
    return cell.named() || namedScenarios.contains(cell.scenario());
  }

  /** Judges the cells' own verdicts alone. */
  public Judgement verdicts(Results results) {
    Judgement judgement = Judgement.NONE;
    for (Cell cell : results.cells()) {
      if (cell.verdict() == Verdict.VIOLATED) {
        judgement = judgement.and(new Judgement(Outcome.VIOLATED, List.of()));
      } else if (cell.verdict() == Verdict.INCONCLUSIVE) {
        judgement = judgement.and(new Judgement(Outcome.INCONCLUSIVE, List.of()));
      } else if (cell.verdict() == Verdict.SKIPPED && isNamed(cell)) {
        judgement =
            judgement.and(
                Judgement.of(
                    Outcome.INCONCLUSIVE,
                    Words.cell(cell) + " was asked for by name, and skipped."));
      }
    }
    return judgement;
  }

  private Judgement requirements(Results results) {
    List<Cell> selected = results.cells().stream().filter(this::counts).toList();
    List<Cell> judged = selected.stream().filter(this::decidesRequirements).toList();
    List<String> failures = new ArrayList<>();
    for (Cell cell : judged) {
      List<Requirement> broken = Requirement.brokenBy(cell.counts(), requirements);
      if (!broken.isEmpty()) {
        failures.add(
            "  %s breaks %s: %s"
                .formatted(
                    Words.cell(cell),
                    Requirement.labels(broken),
                    String.join(", ", Observation.phrases(cell))));
      }
    }
    String required = "Required " + Requirement.labels(requirements) + ": ";
    String cells = Words.count(judged.size(), "cell");
    List<String> lines = new ArrayList<>();
    Outcome outcome = Outcome.PASSED;
    if (!failures.isEmpty()) {
      outcome = Outcome.VIOLATED;
      lines.add(required + "FAILED in " + failures.size() + " of " + cells + ".");
      lines.addAll(failures);
    } else if (!judged.isEmpty()) {
      lines.add(required + "met in " + cells + ".");
    } else {
      boolean allLacking =
          !selected.isEmpty()
              && selected.stream().allMatch(cell -> cell.verdict() == Verdict.NOT_APPLICABLE);
      outcome = allLacking ? Outcome.PASSED : Outcome.INCONCLUSIVE;
      lines.add(required + "no cell could show it.");
    }
    lines.addAll(leftOut(results, this::counts));
    return new Judgement(outcome, lines);
  }

  /** The line that names the scenarios to which requirements were not applied, if there are any. */
  static List<String> leftOut(Results results, Predicate<Cell> counts) {
    String names =
        results.cells().stream()
            .filter(counts.negate())
            .map(Cell::scenario)
            .distinct()
            .collect(joining(", "));
    return names.isEmpty()
        ? List.of()
        : List.of(
            "Left out for imposing a cap that the profile does not have: "
                + names
                + ". Name with --scenario to include.");
  }
}
