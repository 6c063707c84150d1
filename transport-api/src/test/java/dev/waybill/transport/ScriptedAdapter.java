package dev.waybill.transport;

import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An adapter whose broker is the test: it delivers what it is told to, and logs every call. */
final class ScriptedAdapter implements TransportProvider, Receiver {
  final List<String> events = new CopyOnWriteArrayList<>();
  final BlockingQueue<PendingPublish> sent = new LinkedBlockingQueue<>();
  final BlockingQueue<Supplier<Fetched>> fetches = new LinkedBlockingQueue<>();
  final Queue<Delivery> lostAtRenewal = new ConcurrentLinkedQueue<>();
  final Queue<RuntimeException> failures = new ConcurrentLinkedQueue<>();
  final List<Delivery> readAhead = new CopyOnWriteArrayList<>();
  final AtomicInteger renewals = new AtomicInteger();
  volatile Acknowledgement acknowledgement = Acknowledgement.AFTER_HANDLING;
  volatile Duration renewalInterval = Duration.ofMillis(8);
  volatile Runnable whileSubscribing = () -> {};
  volatile boolean adapterClosed;

  record Scripted(Message message, OptionalInt deliveryCount) implements Delivery {
    @Override
    public String topic() {
      return "orders";
    }

    @Override
    public String position() {
      return "at-" + message.text();
    }
  }

  /** A delivery whose key is the first letter of its text. */
  static Delivery delivery(String text) {
    return new Scripted(Message.of(text.substring(0, 1), text), OptionalInt.empty());
  }

  static Delivery counted(String text, int deliveryCount) {
    return new Scripted(delivery(text).message(), OptionalInt.of(deliveryCount));
  }

  static String texts(List<? extends Delivery> deliveries) {
    return deliveries.stream()
        .map(delivery -> delivery.message().text())
        .collect(Collectors.joining(","));
  }

  Transport open(String settings) {
    return Transports.open(this, "scripted://?" + settings);
  }

  void deliver(Delivery... deliveries) {
    fetches.add(() -> Fetched.of(List.of(deliveries)));
  }

  @Override
  public String scheme() {
    return "scripted";
  }

  @Override
  public String description() {
    return "Driven by a test.";
  }

  @Override
  public Server server() {
    return Server.OTHER;
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(Setting.secret("pin", "A secret."), CommonSettings.BATCH.withDefault("50"));
  }

  @Override
  public boolean passesThrough(String name) {
    return name.contains(".");
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    return Guarantees.of(acknowledgement, Guarantee.SHARED);
  }

  @Override
  public Optional<String> remedy(Guarantee missing) {
    return missing == Guarantee.REPLICATED ? Optional.of("wait=1") : Optional.empty();
  }

  @Override
  public Adapter open(TransportUrl url) {
    return new Adapter() {
      @Override
      public Optional<String> topicProblem(String topic) {
        return topic.contains(":") ? Optional.of("it has a colon") : Optional.empty();
      }

      @Override
      public Sender sender(String topic) {
        return new Sender() {
          @Override
          public void send(PendingPublish publish) {
            sent.add(publish);
          }

          @Override
          public void close() {}
        };
      }

      @Override
      public Receiver receiver(Subscription subscription) {
        whileSubscribing.run();
        return ScriptedAdapter.this;
      }

      @Override
      public void close() {
        adapterClosed = true;
      }
    };
  }

  @Override
  public Fetched fetch(Duration maxWait) {
    try {
      // Only a wakeup or a delivery ends an idle wait, so a missing wakeup hangs the test.
      long nanos = maxWait.toSeconds() > 0 ? Long.MAX_VALUE : maxWait.toNanos();
      Supplier<Fetched> next = fetches.poll(nanos, TimeUnit.NANOSECONDS);
      return next == null ? Fetched.NOTHING : next.get();
    } catch (InterruptedException e) {
      throw new TransportException("The fetch was interrupted.", e);
    }
  }

  @Override
  public void acknowledge(List<? extends Delivery> deliveries) {
    failIfDue();
    deliveries.forEach(delivery -> events.add("ack " + delivery.message().text()));
  }

  @Override
  public void release(List<? extends Delivery> deliveries) {
    events.add("release " + texts(deliveries));
  }

  @Override
  public List<Delivery> renew() {
    renewals.incrementAndGet();
    failIfDue();
    return Stream.generate(lostAtRenewal::poll).takeWhile(Objects::nonNull).toList();
  }

  @Override
  public Duration renewalInterval() {
    return renewalInterval;
  }

  @Override
  public void wakeup() {
    deliver();
  }

  @Override
  public List<Delivery> drain() {
    failIfDue();
    return readAhead;
  }

  @Override
  public void close() {
    events.add("close");
  }

  private void failIfDue() {
    RuntimeException failure = failures.poll();
    if (failure != null) {
      throw failure;
    }
  }
}
