package dev.waybill.scenarios.steps;

import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.model.Share;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.stage.Workload;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Steps that publish, and that wait for what was published. */
final class PublishSteps {
  static final Setting<Duration> FOR =
      Setting.of("for", "duration", "For this long.", Durations::parse);

  private static final Setting<Share> SHARE =
      Share.setting("share", "This much of what is left of 'messages'.").withDefault("100%");
  private static final Setting<Share> THROUGH =
      Share.setting("through", "Until this many of 'messages' are published.");
  private static final Setting<Integer> COUNT =
      Setting.integer("count", 0, Parameters.MOST_MESSAGES, "This many, beside 'messages'.");
  private static final Setting<Integer> CONFIRMATIONS = COUNT.withDefault("100");
  private static final Setting<Rate> RATE =
      Rate.setting("rate", "In place of the 'rate' parameter.");
  private static final Setting<Boolean> UNAWAITED =
      Setting.flag("unawaited", "Go on without waiting for the outcomes.");

  // Well under Redis's output buffer limit, which an unpaced publisher could reach with no fault.
  private static final long BYTES_AHEAD_OF_A_SUBSCRIBER = 4 << 20;
  private static final int WIRE_OVERHEAD_BYTES = 128;
  private static final Rate STEADY = new Rate(200);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
                  "publish",
                  "Publishes the rest of 'messages', or as told, and awaits the outcomes.",
                  PublishSteps::publish)
              .taking(SHARE, THROUGH, COUNT, FOR, RATE, UNAWAITED),
          StepKind.of(
                  "publish-in-background",
                  "Keeps publishing until the scenario ends.",
                  (stage, given) -> stage.workload().startBackground(paced(stage, given)))
              .taking(RATE),
          StepKind.of(
                  "await-confirmed",
                  "Publishes, or lets the background publish, until this many more are confirmed.",
                  (stage, given) -> awaitConfirmed(stage, given.get(CONFIRMATIONS)))
              .taking(CONFIRMATIONS),
          StepKind.of(
              "settle",
              "Waits until the consumers have finished all there is.",
              (stage, given) -> stage.drain().settle()),
          StepKind.of(
              "expect-drained",
              "Demands that the consumers finish all there is, while the fault lasts.",
              (stage, given) -> {
                if (!stage.drain().settles()) {
                  stage.convict(
                      "The consumers could not finish the backlog while the fault lasted.");
                }
              }),
          StepKind.of(
                  "wait",
                  "Lets time pass.",
                  (stage, given) -> stage.waiter().pass(given.get(FOR.withDefault("1s"))))
              .taking(FOR.withDefault("1s")),
          StepKind.of(
              "heal",
              "Marks the end of the present fault, and of the messages that it may touch.",
              (stage, given) -> stage.faults().heal()));

  private PublishSteps() {}

  /** The rate to publish at for an open-ended time, which cannot be unlimited. */
  static Rate paced(Stage stage, Values given) {
    Rate rate = rate(stage, given);
    return rate.paced() ? rate : STEADY;
  }

  private static Rate rate(Stage stage, Values given) {
    return given.find(RATE).orElseGet(() -> stage.plan().parameters().get(Parameters.RATE));
  }

  private static void publish(Stage stage, Values given) {
    Workload workload = stage.workload();
    Optional<Duration> time = given.find(FOR);
    if (time.isPresent()) {
      Rate rate = paced(stage, given);
      workload.publisher();
      long start = System.nanoTime();
      workload.send(Math.min(rate.countIn(time.get()), Parameters.MOST_MESSAGES), rate);
      stage.waiter().pass(time.get().minusNanos(System.nanoTime() - start));
    } else {
      send(stage, count(stage, given), rate(stage, given));
    }
    if (!given.get(UNAWAITED)) {
      workload.awaitOutcomes();
    }
  }

  private static int count(Stage stage, Values given) {
    Workload workload = stage.workload();
    int messages = stage.plan().parameters().get(Parameters.MESSAGES);
    int left = workload.budget();
    return given
        .find(COUNT)
        .orElseGet(
            () ->
                workload.spend(
                    given
                        .find(THROUGH)
                        .map(through -> through.of(messages) - (messages - left))
                        .orElseGet(() -> given.get(SHARE).of(left))));
  }

  private static void send(Stage stage, long count, Rate rate) {
    boolean mustNotOutrun =
        !rate.paced() && !stage.plan().has(Trait.KEPT_WHILE_AWAY) && !stage.faults().isOpen();
    long size = stage.setup().payloads().size() + (long) WIRE_OVERHEAD_BYTES;
    long chunk = mustNotOutrun ? Math.max(1, BYTES_AHEAD_OF_A_SUBSCRIBER / size) : count;
    for (long sent = 0; sent < count; sent += chunk) {
      if (sent > 0) {
        stage.drain().settle();
      }
      stage.workload().send(Math.min(chunk, count - sent), rate);
    }
  }

  static void awaitConfirmed(Stage stage, int count) {
    Workload workload = stage.workload();
    long target = stage.tally().confirmedCount() + count;
    stage
        .waiter()
        .until(
            "a publish to be confirmed",
            () -> {
              long missing = target - stage.tally().confirmedCount();
              if (missing > 0 && !workload.isFlowing()) {
                workload.send(missing, Rate.UNLIMITED);
                workload.awaitOutcomes();
                stage
                    .waiter()
                    .pass(
                        stage.tally().confirmedCount() < target
                            ? PAUSE_AFTER_FAILURE
                            : Duration.ZERO);
              }
              return stage.tally().confirmedCount() >= target;
            });
  }
}
