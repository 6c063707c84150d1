package dev.waybill.benchmarks.micro;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Listener;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** What the publish window and the handler loop add to each message. */
public class CoreBenchmark extends Defaults {
  private static final int BATCHES = 1000;
  private static final int MESSAGES = BATCHES * InstantBroker.BATCH;

  private final InstantBroker broker = new InstantBroker();

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  @SuppressWarnings("FutureReturnValueIgnored") // The close reports failures.
  public void publish() {
    try (Transport transport = Transports.open(broker, "instant://")) {
      Publisher publisher = transport.publisher("topic");
      for (int i = 0; i < MESSAGES; i++) {
        publisher.publish(InstantBroker.MESSAGE);
      }
    }
  }

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  public void handle() throws InterruptedException {
    Semaphore acknowledged = new Semaphore(0);
    Listener counter =
        new Listener() {
          @Override
          public void acknowledged(List<Delivery> deliveries) {
            acknowledged.release(deliveries.size());
          }
        };
    broker.batches.release(BATCHES);
    try (Transport transport = Transports.open(broker, "instant://")) {
      transport.subscribe(Subscription.shared("topic", "group"), delivery -> {}, counter);
      acknowledged.acquire(MESSAGES);
    }
  }
}
