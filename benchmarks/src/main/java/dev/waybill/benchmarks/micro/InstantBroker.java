package dev.waybill.benchmarks.micro;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** An adapter that costs nothing, so that a benchmark times only what lies above it. */
final class InstantBroker implements TransportProvider {
  static final int BATCH = 1000;
  static final Message MESSAGE = Message.of("key", new byte[100]);

  /** Each permit lets one batch be fetched. */
  final Semaphore batches = new Semaphore(0);

  private record Copy(Message message, String topic, String position) implements Delivery {}

  @Override
  public String scheme() {
    return "instant";
  }

  @Override
  public String description() {
    return "Confirms at once, and delivers one batch over and over.";
  }

  @Override
  public Server server() {
    return Server.OTHER;
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of();
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    return Guarantees.of(Acknowledgement.AFTER_HANDLING, Guarantee.SHARED);
  }

  @Override
  public Adapter open(TransportUrl url) {
    return new Adapter() {
      @Override
      public Sender sender(String topic) {
        return new BatchConfirmer();
      }

      @Override
      public Receiver receiver(Subscription subscription) {
        return new Repeater();
      }

      @Override
      public void close() {}
    };
  }

  private static final class BatchConfirmer implements Sender {
    private final List<PendingPublish> batch = new ArrayList<>();

    @Override
    public void send(PendingPublish publish) {
      batch.add(publish);
      if (batch.size() == BATCH) {
        PendingPublish.confirmAll(batch, index -> Receipt.PLAIN);
        batch.clear();
      }
    }

    @Override
    public void close() {}
  }

  private final class Repeater implements Receiver {
    private final Fetched batch =
        Fetched.of(
            Stream.<Delivery>generate(() -> new Copy(MESSAGE, "topic", "")).limit(BATCH).toList());

    @Override
    public Fetched fetch(Duration maxWait) {
      return batches.tryAcquire() ? batch : Fetched.NOTHING;
    }

    @Override
    public void acknowledge(List<? extends Delivery> deliveries) {}

    @Override
    public void release(List<? extends Delivery> deliveries) {}

    @Override
    public List<Delivery> renew() {
      return List.of();
    }

    @Override
    public Duration renewalInterval() {
      return Duration.ofSeconds(10);
    }

    @Override
    public void wakeup() {}

    @Override
    public void close() {}
  }
}
