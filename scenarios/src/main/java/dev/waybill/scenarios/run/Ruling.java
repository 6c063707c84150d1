package dev.waybill.scenarios.run;

import dev.waybill.ledger.check.Checker;
import dev.waybill.ledger.check.Findings;
import dev.waybill.ledger.check.Measures;
import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.FaultProof;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.judge.Exposure;
import dev.waybill.scenarios.judge.Judge;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.transport.PublishException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the history of a cell whose clients have ended, and gives the cell its counts and verdict.
 */
final class Ruling {
  private static final int MOST_EVIDENCE = 40;
  private static final int MOST_GAPS = 3;

  private final Stage stage;
  private final Optional<Failure> failure;
  private final UnaryOperator<String> forReport;
  private final RecordedHistory history;
  private final Findings findings;
  private final Optional<Inquest> inquest;

  /**
   * Why a cell did not run to its end.
   *
   * @param byBroker whether a server died or hung by itself, for which no profile can be blamed
   */
  record Failure(String reason, boolean byBroker) {}

  /** Asks the broker what it needs to know, so the cell's names may be removed afterwards. */
  Ruling(Stage stage, Optional<Failure> failure, UnaryOperator<String> forReport) {
    this.stage = stage;
    this.failure = failure;
    this.forReport = forReport;
    stage.setup().history().close();
    history = RecordedHistory.open(stage.setup().historyFolder());
    Findings all = Checker.check(history);
    findings = failure.isEmpty() ? all : all.withoutLoss();
    if (failure.isPresent() && all.counts().lost() > 0) {
      stage.observe(
          "The cell ended before the drain, so loss was not judged. Not yet handled: "
              + Words.number(all.counts().lost()));
    }
    inquest = failure.isEmpty() ? Inquest.hold(stage, history, findings) : Optional.empty();
  }

  CellBuilder fill(CellBuilder cell) {
    Faults faults = stage.faults();
    Exposure exposure =
        new Exposure(
            faults.touched(),
            faults.singledOut(),
            stage.workload().lastId(),
            faults.count(),
            stage.isStalled());
    Judge judge = new Judge(stage.plan(), exposure, history, findings);
    Measures.fill(cell, history, findings).fault(proof()).observations(observations());
    inquest.ifPresent(answers -> answers.fill(cell));
    if (failure.isPresent()) {
      cell.endedEarly(true).recoverySeconds(null);
    }
    List<String> violations = violations(judge);
    List<String> doubts = doubts(judge);
    Optional<String> stall = stage.venue().stall();
    if (!violations.isEmpty() && stall.isPresent()) {
      // The expectations are for the scenario's faults, and the stall was none of them.
      cell.verdict(
          Verdict.INCONCLUSIVE,
          sentences(List.of(stall.get() + " It may be the cause of this:", sentences(violations))));
    } else if (!violations.isEmpty()) {
      cell.verdict(Verdict.VIOLATED, sentences(violations));
    } else if (!doubts.isEmpty()) {
      cell.verdict(Verdict.INCONCLUSIVE, sentences(doubts));
    } else {
      cell.asExpected();
    }
    if (violations.isEmpty() && failure.isEmpty()) {
      judge
          .explanation()
          .ifPresent(rule -> cell.cause(rule.because()).fix(rule.fix().orElse(null)));
    }
    try {
      history.trim();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return cell;
  }

  private List<String> violations(Judge judge) {
    if (failure.isPresent() && failure.get().byBroker()) {
      return List.of();
    }
    List<String> violations = new ArrayList<>(judge.violations());
    if (failure.isEmpty()) {
      violations.addAll(stage.brokenClaims());
    } else if (!violations.isEmpty()) {
      violations.add("Loss was not judged, since the cell ended early. " + failure.get().reason());
    }
    return violations;
  }

  private List<String> doubts(Judge judge) {
    if (failure.isPresent()) {
      return List.of(failure.get().reason());
    }
    List<String> doubts = new ArrayList<>();
    if (findings.confirmed().isEmpty()) {
      doubts.add("No publish was confirmed, so this proves nothing.");
      stage
          .workload()
          .outcomes()
          .describe(PublishException.Outcome.REJECTED)
          .ifPresent(doubts::add);
    }
    doubts.addAll(stage.faults().misfires());
    return doubts.isEmpty() ? judge.missing() : doubts;
  }

  private String sentences(List<String> all) {
    return all.stream().distinct().map(forReport).collect(Collectors.joining(" "));
  }

  private FaultProof proof() {
    FaultProof proof = stage.faults().proof();
    List<String> all = proof.evidence().stream().distinct().map(forReport).toList();
    List<String> evidence = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_EVIDENCE)));
    if (all.size() > MOST_EVIDENCE) {
      evidence.add("And " + (all.size() - MOST_EVIDENCE) + " more; the history has every fault.");
    }
    return new FaultProof(proof.fired() && failure.isEmpty(), proof.seconds(), evidence);
  }

  private List<String> observations() {
    Stream<String> gaps =
        stage.consumers().all().stream()
            .flatMap(member -> member.gaps().stream())
            .map(
                gap ->
                    "The application was told of a gap"
                        + (gap.number() > 0 ? " of " + Words.number(gap.number()) : "")
                        + ": "
                        + gap.text())
            .distinct()
            .limit(MOST_GAPS);
    Stream<String> unconfirmed =
        Stream.of(PublishException.Outcome.values())
            .flatMap(outcome -> stage.workload().outcomes().describe(outcome).stream());
    return Stream.of(stage.observations().stream(), gaps, unconfirmed)
        .flatMap(sentences -> sentences)
        .filter(sentence -> !stage.faults().proof().evidence().contains(sentence))
        .map(forReport)
        .toList();
  }
}
