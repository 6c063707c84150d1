package dev.waybill.scenarios.run;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.ledger.folder.ReportFolder;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.scenarios.judge.Judge;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Secrets;
import dev.waybill.scenarios.probe.RedisLeftovers;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.Waiter;
import dev.waybill.scenarios.steps.Steps;
import dev.waybill.scenarios.venue.Fleet;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.TransportException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs one cell from its first step to its result. It records first, and judges afterwards. */
final class CellRun {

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

  Cell run(Fleet fleet, RedisLeftovers leftovers, String prefix) {
    Optional<String> inapplicable = plan.inapplicable();
    if (inapplicable.isPresent()) {
      return cell.expectations(List.of())
          .verdict(Verdict.NOT_APPLICABLE, inapplicable.get())
          .build();
    }
    if (cancelled.getAsBoolean()) {
      return cell.build();
    }
    Venue venue;
    try {
      venue = fleet.open(plan);
    } catch (RuntimeException e) {
      return abandoned(e, explain(e));
    }
    try {
      // A broker takes a while to start, and an interrupted run's folder may be gone by now.
      if (!cancelled.getAsBoolean()) {
        leftovers.expect(plan, venue);
        runAt(venue, prefix);
      }
      return cell.build();
    } catch (RuntimeException | LinkageError e) {
      return abandoned(e, venue.redact(venue.trouble().orElseGet(() -> explain(e))));
    } finally {
      venue.close();
    }
  }

  private Cell abandoned(Throwable cause, String reason) {
    Verdict verdict =
        cause instanceof UnavailableException ? Verdict.SKIPPED : Verdict.INCONCLUSIVE;
    return cell.verdict(verdict, folder.asPublished(reason)).build();
  }

  private void runAt(Venue venue, String prefix) {
    try (Stage stage = Stage.open(plan, venue, prefix, historyFolder, logFolder)) {
      Ruling ruling;
      try {
        ruling = new Ruling(stage, perform(stage), text -> folder.asPublished(venue.redact(text)));
      } finally {
        removeTraces(stage);
        stage.setup().log().redact(venue::redact);
      }
      ruling
          .fill(cell)
          .history(folder.relative(historyFolder))
          .logs(
              Stream.concat(
                      venue.allBrokers().stream().map(Broker::log),
                      Stream.of(stage.setup().log().ifWritten()))
                  .flatMap(Optional::stream)
                  .filter(log -> log.startsWith(folder.logs()))
                  .map(folder::relative)
                  .toList());
    }
  }

  /** Runs the steps, heals and drains. Returns why it could not, if it could not. */
  private Optional<Ruling.Failure> perform(Stage stage) {
    Waiter waiter = stage.waiter();
    waiter.watch(
        () -> Optional.of("The run was interrupted.").filter(unused -> cancelled.getAsBoolean()));
    try {
      waiter.supervise(
          () -> {
            stage.probe().prepare();
            plan.subject()
                .deadLetterTopic()
                .ifPresent(topic -> ProgramDeadLetters.watch(stage, topic));
            Steps.perform(stage, plan.steps());
            stage.finish();
            ProxyProof.give(stage);
          },
          stage.venue()::lookForStall);
      return Optional.empty();
    } catch (UnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      Optional<String> trouble = stage.venue().trouble();
      return Optional.of(
          new Ruling.Failure(trouble.orElseGet(() -> explain(e)), trouble.isPresent()));
    } finally {
      stage.endClients();
    }
  }

  private static void removeTraces(Stage stage) {
    try {
      if (stage.venue().isExternal()) {
        stage.probe().cleanUp(stage.consumers().groups());
      }
    } catch (TransportException | BrokerException e) {
      stage.observe(mayBeLeft(stage.setup().prefix(), e));
    }
  }

  static String mayBeLeft(String prefix, RuntimeException cause) {
    return "Names with " + prefix + " in them may be left on your server. " + cause.getMessage();
  }

  private static String explain(Throwable thrown) {
    Throwable failure =
        thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown;
    boolean worded =
        failure instanceof InconclusiveException
            || failure instanceof UnavailableException
            || failure instanceof BrokerException
            || failure instanceof TransportException
            || failure instanceof UncheckedIOException
            || failure instanceof IllegalArgumentException;
    return worded
        ? String.valueOf(failure.getMessage())
        : "The cell could not go on: " + failure + ".";
  }
}
