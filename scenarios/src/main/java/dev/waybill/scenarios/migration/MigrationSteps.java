package dev.waybill.scenarios.migration;

import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Role;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.spi.Setting;
import java.util.List;
import java.util.function.BiConsumer;

/** The steps of a rehearsal. */
public final class MigrationSteps {
  private static final Setting<String> GROUP =
      Setting.text("group", "The group.").withDefault(Role.MAIN_GROUP);
  private static final Setting<Boolean> KILL =
      Setting.flag("kill", "Send the first attempt SIGKILL.");

  public static final List<StepKind> ALL =
      List.of(
          step(
              "start-copy",
              "Starts 'migrate run --follow' in a process of its own.",
              (rehearsal, given) -> rehearsal.startCopy()),
          step(
              "kill-copy",
              "Sends the copy SIGKILL while it has a transaction open, and starts another.",
              (rehearsal, given) -> rehearsal.killCopy()),
          step(
                  "cut-over",
                  "Stops a group's consumers, moves it, and starts them on Kafka.",
                  (rehearsal, given) -> rehearsal.cutOver(given.get(GROUP), given.get(KILL)))
              .taking(GROUP, KILL),
          step(
                  "move-producers",
                  "Stops publishing to Redis, drains and verifies the copy, and goes on with Kafka.",
                  (rehearsal, given) -> rehearsal.moveProducers(given.get(KILL)))
              .taking(KILL),
          step(
                  "roll-back",
                  "Stops the consumers, lets Kafka gather a backlog, rolls back, and goes on with Redis.",
                  (rehearsal, given) -> rehearsal.rollBack(given.get(KILL)))
              .taking(KILL),
          step(
              "dual-write",
              "Publishes the rest of 'messages' to Redis and then Kafka, and sends the publisher SIGKILL between its last two writes.",
              (rehearsal, given) -> DualWrite.runUntilKilled(rehearsal.stage())),
          step(
                  "restart-on-kafka",
                  "Starts a stopped group's consumers on Kafka, with no cutover.",
                  (rehearsal, given) -> rehearsal.restartOnKafka(given.get(GROUP)))
              .taking(GROUP));

  private MigrationSteps() {}

  private static StepKind step(String name, String meaning, BiConsumer<Rehearsal, Values> action) {
    return StepKind.of(
            name,
            meaning,
            (stage, given) -> action.accept(stage.prop(Rehearsal.class, Rehearsal::new), given))
        .needing(Need.MIGRATION);
  }
}
