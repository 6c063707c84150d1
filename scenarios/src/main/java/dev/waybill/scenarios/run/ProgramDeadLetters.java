package dev.waybill.scenarios.run;

import dev.waybill.ledger.history.ConsumerLog;
import dev.waybill.scenarios.client.Payloads;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.stage.Role;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.transport.Listener;
import dev.waybill.transport.Subscriber;
import dev.waybill.transport.Subscription;

/** Records what a program under test puts in a dead-letter topic of its own. */
final class ProgramDeadLetters {
  private ProgramDeadLetters() {}

  static void watch(Stage stage, String topic) {
    Subscription subscription =
        stage.plan().has(Trait.SHARED)
            ? Subscription.shared(topic, "waybill")
            : Subscription.broadcast(topic);
    String group = stage.plan().has(Trait.SHARED) ? Role.MAIN_GROUP : Role.FIRST_WORKER;
    ConsumerLog log = stage.setup().history().consumer(group, topic);
    Subscriber subscriber =
        stage
            .direct()
            .subscribe(
                subscription,
                delivery -> {
                  long id = stage.setup().payloads().idInAnyField(delivery.message());
                  if (id < 0) {
                    stage.observe(
                        "A dead letter in "
                            + topic
                            + " does not hold its message's id as it was published");
                  } else if (id < Payloads.FIRST_MARKER) {
                    log.deadLettered(id);
                    stage.tally().accounted(group, id);
                  }
                },
                new Listener() {
                  @Override
                  public void error(Throwable cause) {
                    stage.setup().log().write(topic + ": " + cause);
                  }
                });
    stage.closing(subscriber);
  }
}
