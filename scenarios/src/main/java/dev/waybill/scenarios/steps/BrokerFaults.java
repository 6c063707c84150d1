package dev.waybill.scenarios.steps;

import dev.waybill.brokers.Broker;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import java.util.List;

/** What can happen to one broker. */
final class BrokerFaults {

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
                  "snapshot",
                  "Has Redis SAVE. What came before must survive.",
                  (stage, given) -> snapshot(stage))
              .needing(Need.CONTROL),
          StepKind.of("kill-broker", "Sends the broker SIGKILL.", (stage, given) -> kill(stage))
              .needing(Need.CONTROL),
          StepKind.of(
                  "cut-power",
                  "Kills the broker and discards what it had not synced to disk.",
                  (stage, given) -> {
                    stage.faults().begin("power-cut");
                    stage.faults().prove(victim(stage).cutPower());
                  })
              .needing(Need.POWER),
          StepKind.of(
                  "restart-broker",
                  "Starts the broker again on its data.",
                  (stage, given) -> restart(stage))
              .needing(Need.CONTROL));

  private BrokerFaults() {}

  static Broker victim(Stage stage) {
    return stage.venue().victim(stage.topic());
  }

  private static void snapshot(Stage stage) {
    stage
        .workload()
        .paused(
            () -> {
              stage.venue().redis(stage.topic()).command("SAVE");
              stage.faults().spare(stage.workload().lastId());
              stage.observe("Redis took a snapshot after message " + stage.workload().lastId());
            });
  }

  static void kill(Stage stage) {
    stage.faults().begin("broker-killed");
    stage.faults().prove(victim(stage).kill());
  }

  static void restart(Stage stage) {
    victim(stage).restart();
    stage.waiter().until("the broker to serve the topic again", stage.probe()::answers);
    stage.tally().progress();
  }
}
