package dev.waybill.scenarios.run;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.ledger.check.Checker;
import dev.waybill.ledger.check.Findings;
import dev.waybill.ledger.check.Measures;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.FaultProof;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.judge.Exposure;
import dev.waybill.scenarios.judge.Judge;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.steps.Steps;
import dev.waybill.scenarios.venue.Fleet;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.TransportException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs one cell from its first step to its result. It records first, and judges afterwards. */
final class CellRun {
  private static final int MOST_EVIDENCE = 40;

  private final CellPlan plan;
  private final ReportFolder folder;
  private final Path historyFolder;
  private final Path logFolder;
  private final CellBuilder cell;
  private final BooleanSupplier cancelled;

  CellRun(CellPlan plan, int repeat, ReportFolder folder, String rerun, BooleanSupplier cancelled) {
    this.cancelled = cancelled;
    this.plan = plan;
    this.folder = folder;
    String scenario = plan.scenario().name();
    historyFolder = folder.history(scenario, plan.profile().name(), repeat);
    logFolder = folder.logs(scenario, plan.profile().name(), repeat);
    cell = describe(plan).repeat(repeat).rerun(rerun);
  }

  private static CellBuilder describe(CellPlan plan) {
    Profile profile = plan.profile();
    ProfileInfo info =
        ProfileInfo.of(
            profile.description(),
            profile.provider().scheme(),
            plan.guarantees().all().stream().map(Labels::of).toList());
    Map<String, String> settings = new LinkedHashMap<>(plan.parameters().texts());
    settings.putAll(plan.effective().texts());
    plan.brokerInForce()
        .forEach((name, text) -> settings.put("broker " + name, Secrets.hide(name, text)));
    return Cell.builder(plan.scenario().name(), profile.name())
        .question(plan.scenario().question())
        .profileInfo(
            profile.pitfall().map(pitfall -> info.pitfallFixedBy(pitfall.fixedBy())).orElse(info))
        .imposesCap(
            plan.scenario().capped() && !profile.settings().containsKey(Parameters.MAXLEN.name()))
        .settings(settings)
        .expectations(Judge.expectations(plan));
  }

  Cell run(Fleet fleet, String prefix) {
    Optional<String> inapplicable = plan.inapplicable();
    if (inapplicable.isPresent()) {
      return cell.expectations(List.of())
          .verdict(Verdict.NOT_APPLICABLE, inapplicable.get())
          .build();
    }
    if (cancelled.getAsBoolean()) {
      return cell.build();
    }
    try (Venue venue = fleet.open(plan)) {
      runAt(venue, prefix);
    } catch (UnavailableException e) {
      cell.verdict(Verdict.SKIPPED, e.getMessage());
    } catch (RuntimeException e) {
      cell.verdict(Verdict.INCONCLUSIVE, folder.asPublished(explain(e)));
    }
    return cell.build();
  }

  private void runAt(Venue venue, String prefix) {
    Stage stage;
    try {
      stage = Stage.open(plan, venue, prefix, historyFolder, logFolder);
    } catch (TransportException | BrokerException e) {
      throw new InconclusiveException(venue.trouble().orElseGet(() -> explain(e)));
    }
    try (stage) {
      try {
        judge(stage, perform(stage));
      } finally {
        if (venue.isExternal()) {
          stage.probe().cleanUp(stage.consumers().groups());
        }
        cell.logs(
            Stream.concat(
                    venue.brokers().stream().map(Broker::log),
                    Stream.of(stage.setup().log().ifWritten()))
                .flatMap(Optional::stream)
                .filter(log -> log.startsWith(folder.logs()))
                .map(folder::relative)
                .toList());
      }
    }
  }

  /** Runs the steps, heals and drains. Returns why it could not, if it could not. */
  private Optional<String> perform(Stage stage) {
    try {
      stage
          .waiter()
          .watch(
              () ->
                  Optional.of("The run was interrupted.")
                      .filter(unused -> cancelled.getAsBoolean()));
      stage.probe().prepare();
      plan.subject().deadLetterTopic().ifPresent(topic -> ProgramDeadLetters.watch(stage, topic));
      Steps.perform(stage, plan.steps());
      stage.finish();
      proveProxiesWereUsed(stage);
      return Optional.empty();
    } catch (UnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      return Optional.of(stage.venue().trouble().orElseGet(() -> explain(e)));
    } finally {
      stage.endClients();
    }
  }

  private static void proveProxiesWereUsed(Stage stage) {
    if (!stage.venue().proxies().isEmpty()) {
      long published = stage.venue().proxy(Venue.Link.PUBLISHERS).traffic().bytesToServer();
      long delivered = stage.venue().proxy(Venue.Link.CONSUMERS).traffic().bytesToClient();
      if (published < stage.tally().confirmedCount() || delivered == 0) {
        stage.faults().misfire("The clients' traffic did not go through the proxy.");
      }
      stage
          .faults()
          .prove(
              "The proxy carried "
                  + Words.count(published, "byte")
                  + " from publishers and "
                  + Words.number(delivered)
                  + " to consumers");
    }
  }

  private void judge(Stage stage, Optional<String> failure) {
    stage.setup().history().close();
    RecordedHistory history = RecordedHistory.open(historyFolder);
    Findings findings = Checker.check(history);
    Measures.fill(cell, history, findings).history(folder.relative(historyFolder));
    Faults faults = stage.faults();
    Judge judge =
        new Judge(
            plan,
            new Exposure(
                faults.touched(), faults.singledOut(), stage.workload().lastId(), faults.count()),
            history,
            findings);
    List<String> violations = new ArrayList<>(judge.violations(failure.isEmpty()));
    List<String> doubts = new ArrayList<>(failure.stream().toList());
    if (failure.isEmpty()) {
      violations.addAll(stage.brokenClaims());
      if (findings.confirmed().isEmpty()) {
        doubts.add("No publish was confirmed, so this proves nothing.");
        stage
            .workload()
            .outcomes()
            .describe(PublishException.Outcome.REJECTED)
            .ifPresent(doubts::add);
      }
      doubts.addAll(faults.misfires());
      doubts.addAll(doubts.isEmpty() ? judge.missing() : List.of());
      Inquest.hold(stage, history, findings, cell);
    }
    if (!violations.isEmpty()) {
      cell.verdict(Verdict.VIOLATED, String.join(" ", violations));
    } else if (!doubts.isEmpty()) {
      cell.verdict(
          Verdict.INCONCLUSIVE,
          folder.asPublished(String.join(" ", doubts.stream().distinct().toList())));
    } else {
      cell.asExpected();
    }
    if (violations.isEmpty() && failure.isEmpty()) {
      judge
          .explanation()
          .ifPresent(rule -> cell.cause(rule.because()).fix(rule.fix().orElse(null)));
    }
    cell.fault(abridged(faults.proof(), failure.isEmpty())).observations(observations(stage));
    try {
      history.trim();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static FaultProof abridged(FaultProof proof, boolean finished) {
    List<String> all = proof.evidence().stream().distinct().toList();
    List<String> evidence = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_EVIDENCE)));
    if (all.size() > MOST_EVIDENCE) {
      evidence.add("And " + (all.size() - MOST_EVIDENCE) + " more; the history has every fault.");
    }
    return new FaultProof(proof.fired() && finished, proof.seconds(), evidence);
  }

  private static List<String> observations(Stage stage) {
    List<String> observations = new ArrayList<>(stage.observations());
    stage.consumers().all().stream()
        .flatMap(member -> member.gaps().stream())
        .map(
            gap ->
                "The application was told of a gap"
                    + (gap.number() > 0 ? " of " + Words.number(gap.number()) : "")
                    + ": "
                    + gap.text())
        .distinct()
        .limit(3)
        .forEach(observations::add);
    for (PublishException.Outcome outcome : PublishException.Outcome.values()) {
      stage.workload().outcomes().describe(outcome).ifPresent(observations::add);
    }
    return observations;
  }

  private static String explain(RuntimeException failure) {
    boolean worded =
        failure instanceof InconclusiveException
            || failure instanceof BrokerException
            || failure instanceof TransportException
            || failure instanceof IllegalArgumentException;
    return worded
        ? String.valueOf(failure.getMessage())
        : "The cell could not go on: " + failure + ".";
  }
}
