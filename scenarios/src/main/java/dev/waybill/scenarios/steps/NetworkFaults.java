package dev.waybill.scenarios.steps;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Hold;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.stage.Workload;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Faults on the wire, between the clients and the broker. */
final class NetworkFaults {
  private static final Setting<FaultProxy.Cut> BY =
      Setting.choice("by", FaultProxy.Cut.FIN, "How they are closed.");
  private static final Setting<Duration> DELAY =
      Setting.duration("delay", "Added each way.").withDefault("20ms");
  private static final Setting<Duration> JITTER =
      Setting.duration("jitter", "The most that is added to that.").withDefault("10ms");
  private static final int SIGNATURE_CHARACTERS = 48;

  static final List<StepKind> ALL =
      Stream.of(
              StepKind.of(
                      "cut-connections",
                      "Closes every connection.",
                      (stage, given) -> cut(stage, given.get(BY)))
                  .taking(BY),
              StepKind.of(
                  "drop-reply",
                  "Publishes one message, drops only the answer, and closes that connection.",
                  (stage, given) -> dropReply(stage)),
              StepKind.of(
                  "drop-delivery",
                  "Publishes one message, drops it on its way to the consumer, and closes that connection.",
                  (stage, given) -> dropDelivery(stage)),
              StepKind.of(
                      "drop-ack",
                      "Publishes one message, and drops all that the consumer sends once it has handled it.",
                      NetworkFaults::dropAck)
                  .taking(ConsumerSteps.NAME),
              StepKind.of(
                  "silence-link",
                  "Silences the consumers' connections with no close, publishes, and waits until they resume.",
                  (stage, given) -> silence(stage)),
              StepKind.of(
                      "slow-network",
                      "Delays all traffic.",
                      (stage, given) -> slow(stage, given.get(DELAY), given.get(JITTER)))
                  .taking(DELAY, JITTER),
              StepKind.of(
                  "restore-network",
                  "Ends every fault of the network.",
                  (stage, given) -> restore(stage)))
          .map(kind -> kind.needing(Need.PROXY))
          .toList();

  private NetworkFaults() {}

  /** Text that is on the wire when this message is, and at no other time. */
  static String signature(Stage stage, long id) {
    return stage.setup().payloads().textWithId(id, SIGNATURE_CHARACTERS);
  }

  /** Returns whether there was a connection to cut. */
  static boolean cut(Stage stage, FaultProxy.Cut how) {
    stage.faults().begin("connections-cut");
    int connections = stage.venue().proxies().stream().mapToInt(proxy -> proxy.cut(how)).sum();
    if (connections > 0) {
      stage
          .faults()
          .prove("The proxy closed " + Words.count(connections, "connection") + " by " + how);
    }
    return connections > 0;
  }

  /** Settles, so that the fault touches one message only, and returns that message's id. */
  private static long beginOnNext(Stage stage, String fault) {
    stage.workload().stopBackground();
    stage.drain().settle();
    stage.faults().begin(fault);
    long id = stage.workload().lastId() + 1;
    stage.faults().singleOut(id, id);
    return id;
  }

  private static void dropReply(Stage stage) {
    FaultProxy proxy = stage.venue().proxy(Venue.Link.PUBLISHERS);
    long id = beginOnNext(stage, "reply-dropped");
    long confirmed = stage.tally().confirmedCount();
    CompletableFuture<Void> dropped = proxy.dropReplyTo(signature(stage, id));
    stage.workload().send(1, Rate.UNLIMITED);
    stage.waiter().until("the answer to be dropped", dropped::isDone);
    // FIN, because that is what makes a client think that it may send again.
    proxy.heal(FaultProxy.Cut.FIN);
    stage.workload().awaitOutcomes();
    stage
        .faults()
        .prove(
            "The proxy passed the publish of message "
                + id
                + " on, dropped the answer and closed the connection by FIN");
    boolean rejected = stage.workload().outcomes().count(PublishException.Outcome.REJECTED) > 0;
    stage.observe(
        "The publisher was told that message "
            + id
            + " is "
            + (stage.tally().confirmedCount() > confirmed
                ? "confirmed"
                : rejected ? "rejected" : "unknown"));
  }

  private static void dropDelivery(Stage stage) {
    FaultProxy proxy = stage.venue().proxy(Venue.Link.CONSUMERS);
    long id = beginOnNext(stage, "delivery-dropped");
    CompletableFuture<Void> dropped =
        proxy.dropWhen(
            FaultProxy.Direction.TO_CLIENT, signature(stage, id), FaultProxy.Direction.TO_CLIENT);
    stage.workload().send(1, Rate.UNLIMITED);
    stage.waiter().until("the delivery to be dropped", dropped::isDone);
    proxy.heal();
    stage
        .faults()
        .prove(
            "The proxy dropped message "
                + id
                + " on its way to the consumer, and reset the connection");
  }

  private static void dropAck(Stage stage, Values given) {
    FaultProxy proxy = stage.venue().proxy(Venue.Link.CONSUMERS);
    Member member = ConsumerSteps.member(stage, given);
    long id = beginOnNext(stage, "ack-dropped");
    member.arm(new Hold(Hold.Point.BEFORE_ACK, id));
    stage.workload().send(1, Rate.UNLIMITED);
    if (ConsumerSteps.awaitHold(stage, member)) {
      long acks = member.count(Signal.Kind.ACKNOWLEDGED);
      long droppedBefore = proxy.traffic().bytesDropped();
      proxy.drop(FaultProxy.Direction.TO_SERVER);
      member.release();
      stage
          .waiter()
          .until(
              "the ack to be dropped",
              () ->
                  member.count(Signal.Kind.ACKNOWLEDGED) > acks
                      && proxy.traffic().bytesDropped() > droppedBefore);
      stage
          .faults()
          .prove(
              "It then acknowledged, and the proxy dropped the "
                  + Words.count(proxy.traffic().bytesDropped() - droppedBefore, "byte")
                  + " that it sent");
    }
  }

  private static void silence(Stage stage) {
    FaultProxy proxy = stage.venue().proxy(Venue.Link.CONSUMERS);
    Workload workload = stage.workload();
    stage.drain().settle();
    stage.faults().begin("link-silent");
    long connections = proxy.traffic().connections();
    long start = System.nanoTime();
    int silenced = proxy.silenceExisting();
    workload.send(workload.spend(workload.budget() / 2), Rate.UNLIMITED);
    Duration timeout = stage.plan().effective().get(CommonSettings.TIMEOUT);
    Duration patience =
        timeout.multipliedBy(3).plus(stage.plan().parameters().get(Parameters.DRAIN_TIMEOUT));
    if (stage
        .waiter()
        .untilQuiet(() -> patience, () -> proxy.traffic().connections() > connections)) {
      stage.observe(
          "The consumer noticed and connected again after "
              + Words.seconds((System.nanoTime() - start) / 1e9)
              + ", with timeout="
              + Durations.format(timeout));
    } else {
      stage.convict(
          "The consumer had not noticed the silent link after " + Durations.format(patience) + ".");
    }
    stage.drain().settle();
    if (silenced > 0) {
      stage
          .faults()
          .prove(
              "The proxy silenced "
                  + Words.count(silenced, "connection")
                  + " and swallowed "
                  + Words.count(proxy.traffic().bytesDropped(), "byte"));
    }
  }

  static void slow(Stage stage, Duration delay, Duration jitter) {
    stage.faults().begin("network-slow");
    long before = forwarded(stage);
    stage.venue().proxies().forEach(proxy -> proxy.delay(delay, jitter));
    stage
        .faults()
        .beforeHealing(
            () -> {
              long delayed = forwarded(stage) - before;
              if (delayed > 0) {
                stage
                    .faults()
                    .prove(
                        "The proxy delayed "
                            + Words.count(delayed, "byte")
                            + " by "
                            + Durations.format(delay)
                            + " to "
                            + Durations.format(delay.plus(jitter)));
              }
            });
  }

  private static long forwarded(Stage stage) {
    return stage.venue().proxies().stream()
        .map(FaultProxy::traffic)
        .mapToLong(traffic -> traffic.bytesToServer() + traffic.bytesToClient())
        .sum();
  }

  static void restore(Stage stage) {
    stage.venue().proxies().forEach(FaultProxy::heal);
  }
}
