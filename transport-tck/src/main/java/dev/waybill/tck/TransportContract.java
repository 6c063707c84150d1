package dev.waybill.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.waybill.transport.DeadLetters;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Header;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Listener;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscriber;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/**
 * The contract suite. Extend it and give {@link #url}. Each test is named for its rule in {@code
 * docs/spi.md}; where a guarantee is not declared, it tests the refusal.
 *
 * <p>This class holds rules 17 to 20, which take the transport as a whole.
 */
public abstract class TransportContract extends ReceivingContract {
  protected TransportContract() {}

  @Test
  final void rule17GracefulStopLosesAndRepeatsNothing() {
    Transport transport = open("batch=10");
    String topic = newTopic();
    Subscription subscription = consumerOf(transport, topic);
    Queue<String> handled = new ConcurrentLinkedQueue<>();
    CompletableFuture<Subscriber> published = new CompletableFuture<>();
    Subscriber first =
        transport.subscribe(
            subscription,
            delivery -> {
              handled.add(delivery.message().text());
              if (handled.size() == 13) {
                published.get(patience().toMillis(), TimeUnit.MILLISECONDS).close();
              }
            });
    publish(transport, topic, numbers(0, 40));
    published.complete(first);
    eventually("the first subscriber is told to stop", () -> handled.size() >= 13);
    first.close();

    Subscriber second =
        transport.subscribe(subscription, delivery -> handled.add(delivery.message().text()));
    publish(transport, topic, List.of("40"));
    eventually("the second subscriber catches up", () -> handled.contains("40"));
    second.close();

    // Where nothing is kept, all 40 had been sent to the first subscriber before it stopped.
    assertThat(handled).containsExactlyElementsOf(numbers(0, 41));
  }

  @Test
  final void rule18FailingMessageAloneBecomesADeadLetter() {
    String topic = newTopic();
    Transport transport =
        open(
            "max-deliveries=3",
            "retry-backoff=1ms",
            "topic.orders=" + topic,
            "topic.orders.dead=" + newTopic());
    Receiver dead = transport.receiver(consumerOf(transport, "orders.dead"));
    Queue<String> handled = new ConcurrentLinkedQueue<>();
    Subscriber subscriber =
        transport.subscribe(
            consumerOf(transport, "orders"),
            delivery -> {
              if (delivery.message().text().equals("1")) {
                throw new IllegalStateException("poison");
              }
              handled.add(delivery.message().text());
            },
            new Listener() {
              @Override
              public void failed(Delivery delivery, Throwable cause) {}
            });

    publish(transport, "orders", numbers(0, 3));

    Message letter = take(dead, 1).get(0).message();
    eventually("the others are handled", () -> handled.size() >= 2);
    subscriber.close();
    assertThat(handled).containsExactly("0", "2");
    assertThat(letter.text()).isEqualTo("1");
    assertThat(letter.headers())
        .contains(
            Header.of(DeadLetters.TOPIC, "orders"),
            Header.of(DeadLetters.REASON, "java.lang.IllegalStateException: poison"));
  }

  @Test
  final void rule19InspectionTakesNothing() {
    Transport transport = open();
    String topic = newTopic();
    transport.receiver(consumerOf(transport, topic)).close();
    publish(transport, topic, numbers(0, 3));

    if (catchThrowable(() -> transport.inspect(topic))
        instanceof IllegalArgumentException refusal) {
      assertThat(refusal).hasMessageContaining("cannot inspect");
    } else if (transport.guarantees().has(Guarantee.KEPT_WHILE_AWAY)) {
      Inspection inspection = transport.inspect(topic);
      assertThat(inspection.backlog()).hasValue(3);
      assertThat(inspection.oldest())
          .extracting(stored -> stored.message().text())
          .isEqualTo(numbers(0, 3));
      assertThat(texts(take(transport.receiver(consumerOf(transport, topic)), 3)))
          .isEqualTo(numbers(0, 3));
    } else {
      assertThat(transport.inspect(topic).oldest()).isEmpty();
    }
  }

  @Test
  final void rule20CloseLeavesNoThread() {
    String topic = newTopic();
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Transport transport = open();
    Queue<Delivery> handled = new ConcurrentLinkedQueue<>();
    transport.subscribe(consumerOf(transport, topic), handled::add);
    publish(transport, topic, List.of("one"));
    eventually("it is handled", () -> !handled.isEmpty());

    transport.close();

    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(patience())
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !before.contains(thread) && !belongsToTheJdk(thread))
                    .isEmpty());
  }

  /** The JDK starts these on first use and keeps them, whoever asked. */
  private static boolean belongsToTheJdk(Thread thread) {
    return thread
        .getName()
        .matches(
            "ForkJoinPool\\.commonPool.*|CompletableFutureDelayScheduler|process reaper.*|Attach Listener");
  }
}
