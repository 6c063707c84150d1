package dev.waybill.scenarios.steps;

import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Behaviour;
import dev.waybill.scenarios.client.Hold;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Share;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Role;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Setting;
import java.util.List;
import java.util.Optional;

/** Steps for a message that its handler cannot get past. */
final class PoisonSteps {
  private static final Setting<Share> AT =
      Share.setting("at", "The poison message.").withDefault("50%");
  private static final int ATTEMPTS_WITH_NO_LIMIT = 7;

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
                  "await-poison",
                  "Waits until the failing message is set aside, passed over, or clearly never will be.",
                  PoisonSteps::awaitPoison)
              .taking(ConsumerSteps.NAME, AT),
          StepKind.of(
                  "crash-loop",
                  "Starts a consumer and kills it at the same message, until it gets past or clearly never will.",
                  PoisonSteps::crashLoop)
              .taking(AT));

  private PoisonSteps() {}

  /** Enough attempts that any limit has been passed. */
  private static long mostAttempts(Stage stage) {
    return stage
        .plan()
        .effective()
        .find(CommonSettings.MAX_DELIVERIES)
        .map(limit -> limit + 1L)
        .orElse((long) ATTEMPTS_WITH_NO_LIMIT);
  }

  private static void awaitPoison(Stage stage, Values given) {
    Member member = ConsumerSteps.member(stage, given);
    long poison = ConsumerSteps.id(stage, given.get(AT));
    stage.faults().begin("poison");
    stage.faults().singleOut(poison, poison);
    if (stage.drain().until(() -> member.count(Signal.Kind.FAILED) >= mostAttempts(stage))) {
      stage.giveUp();
    }
    long failures = member.count(Signal.Kind.FAILED);
    if (failures == 0) {
      stage
          .faults()
          .misfire("The handler never got message " + poison + ", on which it was to throw.");
    }
    stage
        .faults()
        .prove("The handler threw " + Words.count(failures, "time") + " on message " + poison);
  }

  private static void crashLoop(Stage stage, Values given) {
    long poison = ConsumerSteps.id(stage, given.get(AT));
    Optional<Hold> hold = Optional.of(new Hold(Hold.Point.BEFORE_HANDLING, poison));
    stage.faults().singleOut(poison, poison);
    for (int crashes = 0; crashes < mostAttempts(stage); crashes++) {
      Member member =
          stage.consumers().start(Role.doomed(Role.FIRST_WORKER, Behaviour.PROMPT, hold));
      if (!stage.drain().until(() -> member.heldAt().isPresent())) {
        if (crashes == 0) {
          stage
              .faults()
              .misfire("The consumer never got message " + poison + ", at which it was to die.");
        }
        return;
      }
      ConsumerFaults.kill(stage, member);
      stage.faults().heal();
    }
    stage.giveUp();
  }
}
