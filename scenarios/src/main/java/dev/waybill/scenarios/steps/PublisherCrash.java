package dev.waybill.scenarios.steps;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.scenarios.client.ChildClient;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.stage.Workload;
import dev.waybill.scenarios.venue.Venue;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Kills a publisher that has publishes in flight. */
final class PublisherCrash {
  private static final int IN_FLIGHT = 20;

  static final StepKind STEP =
      StepKind.of(
              "crash-publisher",
              "Publishes the rest of 'messages' from another process, and sends it SIGKILL with more in flight.",
              (stage, given) -> crashPublisher(stage))
          .needing(Need.PROXY);

  private PublisherCrash() {}

  /** With its replies dropped, the last publishes are certain to be in flight when it dies. */
  private static void crashPublisher(Stage stage) {
    Workload workload = stage.workload();
    int answered = workload.spend(workload.budget());
    long first = workload.reserve(answered);
    AtomicLong outcomes = new AtomicLong();
    AtomicLong ordersDone = new AtomicLong();
    Consumer<Signal> listener =
        signal -> {
          switch (signal.kind()) {
            case ACKNOWLEDGED -> {
              stage.tally().confirmed(signal.number());
              outcomes.incrementAndGet();
            }
            case FAILED -> outcomes.incrementAndGet();
            case READY -> ordersDone.incrementAndGet();
            default -> stage.setup().log().write("publisher: " + signal.text());
          }
        };
    FaultProxy proxy = stage.venue().proxy(Venue.Link.PUBLISHERS);
    try (ChildProcess child =
        ChildClient.command(stage.setup().publisher("doomed-publisher"), stage.venue().probeUrl())
            .log(stage.setup().log().path())
            .onLine(line -> listener.accept(Signal.parse(line)))
            .start()) {
      child.send(ChildClient.sendOrder(first, first + answered - 1));
      stage
          .waiter()
          .until(
              "the publisher's outcomes",
              () -> (ordersDone.get() == 1 && outcomes.get() == answered) || !child.alive());
      stage.faults().begin("publisher-killed");
      long next = workload.reserve(IN_FLIGHT);
      CompletableFuture<Void> dropped = proxy.dropReplyTo(NetworkFaults.signature(stage, next));
      child.send(ChildClient.sendOrder(next, next + IN_FLIGHT - 1));
      stage
          .waiter()
          .until(
              "a reply to be dropped",
              () -> (ordersDone.get() == 2 && dropped.isDone()) || !child.alive());
      int status = child.kill();
      child.awaitExit(Duration.ofMinutes(1));
      long inFlight = answered + IN_FLIGHT - outcomes.get();
      if (status != ChildProcess.KILLED || inFlight == 0) {
        stage
            .faults()
            .misfire(
                "The publisher was not killed with publishes in flight. Its log is "
                    + stage.setup().log().path()
                    + ".");
      }
      stage
          .faults()
          .prove(
              "The publisher died of SIGKILL, with exit status "
                  + status
                  + " and "
                  + inFlight
                  + " publishes unanswered");
    }
    proxy.heal();
  }
}
