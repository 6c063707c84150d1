package dev.waybill.scenarios.steps;

import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Hold;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.List;

/** What can happen to a consumer: it leaves, stalls, freezes or dies. */
final class ConsumerFaults {
  private static final Setting<String> FAULT =
      ConsumerSteps.label("name", "The fault's name.").withDefault("fault");

  private static final int LEASES_OUTLASTED = 2;

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
                  "begin-fault",
                  "Marks the start of a fault that later steps bring about and prove.",
                  (stage, given) -> stage.faults().begin(given.get(FAULT)))
              .taking(FAULT),
          StepKind.of(
              "begin-absence",
              "Lets the consumers finish, and stops them all cleanly.",
              (stage, given) -> beginAbsence(stage)),
          StepKind.of(
                  "stop-consumer",
                  "Stops one consumer cleanly, whatever it is doing.",
                  (stage, given) -> stop(stage, ConsumerSteps.member(stage, given)))
              .taking(ConsumerSteps.NAME),
          StepKind.of(
                  "stall-consumer",
                  "Lets the consumer finish, then stalls its handler on the next message.",
                  ConsumerFaults::stall)
              .taking(ConsumerSteps.NAME),
          StepKind.of(
                  "outlast-lease",
                  "Keeps a held consumer's handler running for twice the lease.",
                  ConsumerFaults::outlastLease)
              .taking(ConsumerSteps.NAME),
          StepKind.of(
                  "kill-consumer",
                  "Sends the consumer's process SIGKILL.",
                  (stage, given) -> kill(stage, ConsumerSteps.member(stage, given)))
              .taking(ConsumerSteps.NAME)
              .needing(Need.PROCESS),
          StepKind.of(
                  "freeze-consumer",
                  "Sends the consumer's process SIGSTOP.",
                  (stage, given) -> freeze(stage, ConsumerSteps.member(stage, given)))
              .taking(ConsumerSteps.NAME)
              .needing(Need.PROCESS),
          StepKind.of(
                  "thaw-consumer",
                  "Sends the consumer's process SIGCONT.",
                  (stage, given) -> stage.faults().prove(ConsumerSteps.member(stage, given).thaw()))
              .taking(ConsumerSteps.NAME)
              .needing(Need.PROCESS));

  private ConsumerFaults() {}

  private static void beginAbsence(Stage stage) {
    stage.drain().settle();
    stage.consumers().stopAll();
    Faults faults = stage.faults();
    faults.begin("consumer-away");
    long before = stage.tally().confirmedCount();
    long unheardBefore = stage.workload().outcomes().unheard();
    faults.beforeHealing(
        () -> {
          long confirmed = stage.tally().confirmedCount() - before;
          long unheard = stage.workload().outcomes().unheard() - unheardBefore;
          if (confirmed == 0) {
            faults.misfire("No publish was confirmed while the consumer was away.");
          }
          faults.prove(
              Words.count(confirmed, "message")
                  + " confirmed with no consumer running"
                  + (unheard > 0
                      ? ", " + Words.number(unheard) + " of them with 0 receivers"
                      : ""));
          stage.probe().describe().ifPresent(faults::prove);
        });
  }

  static void stop(Stage stage, Member member) {
    stage.faults().begin("consumer-stopped");
    stage.consumers().stop(List.of(member));
    stage
        .faults()
        .prove(
            member.name()
                + " stopped cleanly after handling "
                + Words.count(member.count(Signal.Kind.HANDLED), "message"));
  }

  private static void stall(Stage stage, Values given) {
    stage.drain().settle();
    stage.faults().begin("handler-stalled");
    ConsumerSteps.member(stage, given).arm(new Hold(Hold.Point.BEFORE_HANDLING, Hold.NEXT));
  }

  private static void outlastLease(Stage stage, Values given) {
    Member member = ConsumerSteps.member(stage, given);
    Duration lease = stage.plan().lease();
    stage.faults().begin("slow-handler");
    if (member.heldAt().isEmpty()) {
      stage.faults().misfire(member.name() + " had no message in hand to be slow with.");
      return;
    }
    stage.waiter().pass(lease.multipliedBy(LEASES_OUTLASTED));
    stage
        .faults()
        .prove(
            member.name()
                + "'s handler ran for over "
                + Durations.format(lease.multipliedBy(LEASES_OUTLASTED))
                + ", with a lease of "
                + Durations.format(lease));
  }

  static void kill(Stage stage, Member member) {
    Faults faults = stage.faults();
    faults.begin("consumer-killed");
    member.describeHold().ifPresent(faults::prove);
    member
        .kill()
        .ifPresentOrElse(
            faults::prove,
            () -> faults.misfire(member.name() + " had ended before it was killed."));
  }

  static void freeze(Stage stage, Member member) {
    stage.faults().begin("consumer-frozen");
    member.describeHold().ifPresent(stage.faults()::prove);
    stage.faults().prove(member.freeze());
  }
}
