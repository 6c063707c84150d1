package dev.waybill.scenarios.migration;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.scenarios.client.ChildClient;
import dev.waybill.scenarios.client.PublisherSpec;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.model.Clients;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The usual first attempt at a migration: write to Redis, and then pass a copy on to Kafka. */
public final class DualWrite implements PublisherUnderTest {
  private static final String KAFKA = "WAYBILL_KAFKA";
  private static final String WHOLE_WRITES = "WAYBILL_WHOLE_WRITES";

  /** Made by the harness, by name. */
  public DualWrite() {}

  /**
   * Publishes the rest of the messages from a child process, which dies between its last two
   * writes.
   */
  static void runUntilKilled(Stage stage) {
    int count = Math.max(1, stage.workload().spend(stage.workload().budget()));
    long first = stage.workload().reserve(count);
    AtomicLong confirmed = new AtomicLong();
    PublisherSpec plain = stage.setup().publisher("dual-writer");
    PublisherSpec spec =
        new PublisherSpec(
            plain.place(),
            plain.history(),
            plain.payloads(),
            new Clients(null, null, DualWrite.class.getName()));
    try (Transport kafka = Transports.open(stage.venue().kafkaUrl());
        ChildProcess child =
            ChildClient.command(spec, stage.venue().probeUrl())
                .environment(KAFKA, stage.venue().kafkaUrl())
                .environment(WHOLE_WRITES, Integer.toString(count - 1))
                .log(stage.setup().log().path())
                .onLine(
                    line -> {
                      Signal signal = Signal.parse(line);
                      if (signal.kind() == Signal.Kind.ACKNOWLEDGED) {
                        stage.tally().confirmed(signal.number());
                        confirmed.incrementAndGet();
                      }
                    })
                .start()) {
      child.send(ChildClient.sendOrder(first, first + count - 1));
      stage
          .waiter()
          .until(
              "the dual writer to reach its last write",
              () ->
                  !child.alive()
                      || (confirmed.get() == count
                          && kafka.inspect(stage.topic()).backlog().orElse(0) == count - 1));
      stage.faults().begin("publisher-killed");
      if (child.kill() == ChildProcess.KILLED) {
        stage
            .faults()
            .prove(
                "The dual writer died of SIGKILL after Redis had confirmed message "
                    + (first + count - 1)
                    + ", and before it was sent to Kafka");
      } else {
        stage
            .faults()
            .misfire(
                "The dual writer ended by itself. Its log is " + stage.setup().log().path() + ".");
      }
    }
  }

  @Override
  public Function<Message, CompletableFuture<?>> create(Site site) {
    Publisher redis = site.transport().publisher(site.topic());
    Publisher kafka =
        site.closing(Transports.open(requireNonNull(System.getenv(KAFKA)))).publisher(site.topic());
    // The gate: after this many, it is held between the two writes until the signal comes.
    AtomicLong wholeWrites =
        new AtomicLong(Long.parseLong(requireNonNull(System.getenv(WHOLE_WRITES))));
    return message -> {
      CompletableFuture<Receipt> stored = redis.publish(message);
      stored.join();
      if (wholeWrites.getAndDecrement() > 0) {
        var unused = kafka.publish(message);
      }
      return stored;
    };
  }
}
