package dev.waybill.scenarios.steps;

import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Behaviour;
import dev.waybill.scenarios.client.Hold;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Share;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Role;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Steps that start consumers, hold them at a gate and wait for them. */
final class ConsumerSteps {
  static final String START = "start-consumer";
  static final Setting<String> NAME = label("name", "The consumer.").withDefault(Role.FIRST_WORKER);
  static final Setting<Share> AT =
      Share.setting("at", "The message to be held at; otherwise the first to come.");

  private static final Setting<String> GROUP =
      label("group", "Its group.").withDefault(Role.MAIN_GROUP);
  private static final Setting<Boolean> BROADCAST =
      Setting.flag("broadcast", "Subscribe with no group.");
  private static final Setting<String> JUDGED_AS =
      label("judged-as", "A new group in the history, which is owed every message again.");
  private static final Setting<Seat> MEMBER =
      Setting.of(
          "member",
          "such as 1 of 2",
          "Its share of the partitions. The last waits until all have theirs.",
          Seat::parse);
  private static final Setting<Hold.Point> HOLD =
      Setting.of(
          "hold",
          "before-handling or before-ack",
          "Where it stops until it is released.",
          text -> Labels.parse(Hold.Point.class, "point", text));
  private static final Setting<Hold.Point> HOLD_NEXT = HOLD.withDefault("before-handling");
  private static final Setting<Duration> DELAY =
      Setting.duration("delay", "The time that its handler takes.");
  private static final Setting<Boolean> UNEVEN =
      Setting.flag("uneven", "Vary that time between messages.");
  private static final Setting<Share> FAIL_AT =
      Share.setting("fail-at", "The message on which its handler always throws.");
  private static final Setting<Integer> COUNT =
      Setting.integer("count", 1, Parameters.MOST_MESSAGES, "How many.").withDefault("1");
  private static final Setting<Target> TO =
      Setting.choice("to", Target.POSITION, "How the first message is named.");

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
                  START,
                  "Starts a consumer, and waits until it has subscribed.",
                  ConsumerSteps::start)
              .taking(NAME, GROUP, BROADCAST, JUDGED_AS, MEMBER, HOLD, AT, DELAY, UNEVEN, FAIL_AT),
          StepKind.of(
                  "hold",
                  "Has a running consumer stop at its next message.",
                  (stage, given) ->
                      member(stage, given).arm(new Hold(given.get(HOLD_NEXT), Hold.NEXT)))
              .taking(NAME, HOLD_NEXT),
          StepKind.of(
                  "await-hold",
                  "Waits until the consumer is held.",
                  (stage, given) -> awaitHold(stage, member(stage, given)))
              .taking(NAME),
          StepKind.of(
                  "release",
                  "Lets a held consumer go on.",
                  (stage, given) -> member(stage, given).release())
              .taking(NAME),
          StepKind.of(
                  "await-handled",
                  "Waits until the consumer has handled this many.",
                  ConsumerSteps::awaitHandled)
              .taking(NAME, COUNT),
          StepKind.of(
                  "rewind",
                  "Stops the consumers and moves the main group back to the first message.",
                  ConsumerSteps::rewind)
              .taking(TO));

  private enum Target {
    POSITION,
    TIME
  }

  private record Seat(int number, int of) {
    private static final Pattern FORM = Pattern.compile("([1-9]\\d?) of ([1-9]\\d?)");

    static Seat parse(String text) {
      Matcher form = FORM.matcher(text);
      if (!form.matches() || Integer.parseInt(form.group(1)) > Integer.parseInt(form.group(2))) {
        throw new IllegalArgumentException(
            "'" + text + "' is not a place in a group, such as '1 of 2'.");
      }
      return new Seat(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)));
    }
  }

  private ConsumerSteps() {}

  /** A name that is safe on every broker. */
  static Setting<String> label(String name, String meaning) {
    return Setting.of(
        name,
        "name",
        meaning,
        text -> {
          if (!text.matches("[A-Za-z0-9._-]{1,64}")) {
            throw new IllegalArgumentException(
                "'"
                    + text
                    + "' is not a name of up to 64 letters, digits, dots, hyphens and underscores.");
          }
          return text;
        });
  }

  static Member member(Stage stage, Values given) {
    return stage.consumers().named(given.get(NAME));
  }

  /** The id that a step means by a number, or by a percentage of the scenario's messages. */
  static long id(Stage stage, Share share) {
    return Math.max(1, share.of(stage.plan().parameters().get(Parameters.MESSAGES)));
  }

  private static void start(Stage stage, Values given) {
    String name = given.get(NAME);
    Optional<Seat> seat = given.find(MEMBER);
    long at = given.find(AT).map(share -> id(stage, share)).orElse(Hold.NEXT);
    Member member =
        stage
            .consumers()
            .start(
                new Role(
                    name,
                    given.get(BROADCAST) ? Optional.empty() : Optional.of(given.get(GROUP)),
                    given.find(JUDGED_AS),
                    seat.map(own -> stage.probe().memberSettings(own.number(), own.of()))
                        .orElse(Map.of()),
                    new Behaviour(
                        given.find(DELAY).orElse(Duration.ZERO),
                        given.get(UNEVEN),
                        given.find(FAIL_AT).map(share -> id(stage, share)).orElse(0L)),
                    given.find(HOLD).map(point -> new Hold(point, at)),
                    willBeSignalled(stage, name)));
    Optional<String> group = member.group();
    if (group.isPresent() && seat.isPresent() && seat.get().number() == seat.get().of()) {
      stage
          .waiter()
          .until(
              "the members of a group to get their shares",
              () -> stage.probe().sharedOut(group.get(), seat.get().of()));
    }
  }

  private static boolean willBeSignalled(Stage stage, String name) {
    return stage.upcoming().stream()
        .filter(step -> Steps.consumerOf(step).equals(Optional.of(name)))
        .takeWhile(step -> !Steps.startsConsumer(step))
        .anyMatch(step -> Steps.named(step.kind()).needs().contains(Need.PROCESS));
  }

  static boolean awaitHold(Stage stage, Member member) {
    if (!stage.drain().until(() -> member.heldAt().isPresent())) {
      stage
          .faults()
          .misfire(
              member.name()
                  + " never came to the point where it was to be held; "
                  + Words.count(stage.workload().lastId(), "message")
                  + " had been published.");
      return false;
    }
    if (!stage.plan().has(Trait.KEPT_WHILE_AWAY)
        && stage.plan().has(Trait.KEYLESS_ORDER)
        && stage.plan().handlesOneAtATime()
        && !stage.faults().isOpen()) {
      // It gets messages in order, so the earlier ones are behind it.
      stage.faults().safeThrough(member.heldAt().orElseThrow() - 1);
    }
    member
        .describeHold()
        .ifPresent(stage.faults().isOpen() ? stage.faults()::prove : sentence -> {});
    return true;
  }

  private static void awaitHandled(Stage stage, Values given) {
    Member member = member(stage, given);
    if (!stage.drain().until(() -> member.count(Signal.Kind.HANDLED) >= given.get(COUNT))) {
      stage
          .faults()
          .misfire(
              member.name()
                  + " did not get the "
                  + given.get(COUNT)
                  + " messages that the scenario needs.");
    }
  }

  private static void rewind(Stage stage, Values given) {
    stage.drain().settle();
    stage.consumers().stopAll();
    Optional<String> first = stage.workload().outcomes().firstPosition();
    if (first.isEmpty()) {
      throw new InconclusiveException("The first publish has no position to rewind to.");
    }
    // A margin, since the broker's clock need not be ours.
    Instant time = stage.began().minusSeconds(60);
    boolean byTime = given.get(TO) == Target.TIME;
    stage.faults().begin("rewind");
    stage
        .direct()
        .rewind(
            stage.topic(),
            stage.setup().brokerGroup(Role.MAIN_GROUP),
            byTime ? RewindTarget.time(time) : RewindTarget.position(first.get()));
    stage.faults().prove("The group was rewound to " + (byTime ? time : "position " + first.get()));
  }
}
