package dev.waybill.transport;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;

/** A handler loop on a scripted adapter, whose handler and listener log what they see. */
abstract class LoopFixture {
  final ScriptedAdapter broker = new ScriptedAdapter();
  final List<String> events = broker.events;
  final List<String> heard = new CopyOnWriteArrayList<>();
  final Map<String, Handler> behaviours = new ConcurrentHashMap<>();
  final CountDownLatch gate = new CountDownLatch(1);
  Transport transport;
  Subscriber subscriber;

  @AfterEach
  void stop() {
    gate.countDown();
    transport.close();
  }

  static void eventually(Callable<Boolean> condition) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofSeconds(30))
        .until(condition);
  }

  void start(String settings) {
    start(settings, new LoggingListener());
  }

  void start(String settings, Listener listener) {
    transport = broker.open("retry-backoff=1ms&" + settings);
    subscriber =
        transport.subscribe(
            Subscription.shared("orders", "billing"),
            delivery -> {
              events.add("run " + delivery.message().text());
              behaviours.getOrDefault(delivery.message().text(), ignored -> {}).handle(delivery);
            },
            listener);
  }

  void awaitEvent(String event) {
    eventually(
        () -> events.contains(event) || heard.stream().anyMatch(each -> each.startsWith(event)));
  }

  /** Lets the loop come round a few times, so that what has not happened had its chance. */
  void awaitRenewals() {
    int before = broker.renewals.get();
    eventually(() -> broker.renewals.get() >= before + 3);
  }

  void blocks(String text) {
    behaviours.put(text, delivery -> gate.await());
  }

  void fails(String text, int times) {
    AtomicInteger left = new AtomicInteger(times);
    behaviours.put(
        text,
        delivery -> {
          if (left.getAndDecrement() > 0) {
            throw new IOException("database down");
          }
        });
  }

  List<String> runs() {
    return eventsOf("run ");
  }

  List<String> acks() {
    return eventsOf("ack ");
  }

  private List<String> eventsOf(String prefix) {
    return events.stream()
        .filter(event -> event.startsWith(prefix))
        .map(event -> event.substring(prefix.length()))
        .toList();
  }

  class LoggingListener implements Listener {
    @Override
    public void fetched(List<Delivery> deliveries) {
      heard.add("fetched " + ScriptedAdapter.texts(deliveries));
    }

    @Override
    public void handled(Delivery delivery) {
      heard.add("handled " + delivery.message().text());
    }

    @Override
    public void acknowledged(List<Delivery> deliveries) {
      heard.add("acknowledged " + ScriptedAdapter.texts(deliveries));
    }

    @Override
    public void failed(Delivery delivery, Throwable cause) {
      heard.add("failed " + delivery.message().text() + " " + cause.getClass().getSimpleName());
    }

    @Override
    public void deadLettered(Delivery delivery) {
      events.add("dead " + delivery.message().text());
    }

    @Override
    public void gap(Gap gap) {
      heard.add("gap " + gap.topic());
    }

    @Override
    public void revoked(List<Delivery> deliveries) {
      heard.add("revoked " + ScriptedAdapter.texts(deliveries));
    }

    @Override
    public void error(Throwable cause) {
      heard.add("error " + cause.getMessage());
    }
  }
}
