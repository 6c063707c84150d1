package dev.waybill.examples.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.redis.common.RedisHandledIds;
import dev.waybill.transport.DeadLetters;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Handler;
import dev.waybill.transport.IdempotentHandler;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The code in docs/library.md, run on Redis Streams. */
final class LibrarySnippetsTest {
  @AutoClose private static final RedisBroker REDIS = LocalBrokers.forTests().redis();

  private final String url = "redis-streams://" + REDIS.address();
  private final Queue<String> billed = new ConcurrentLinkedQueue<>();

  @BeforeEach
  void emptyRedis() {
    REDIS.command("FLUSHALL");
  }

  @Test
  void publishAndHandle() {
    try (Transport transport = Transports.open(url)) {
      transport.subscribe("orders", "billing", delivery -> bill(delivery.message()));
      transport.publisher("orders").publish(Message.of("customer-17", "2 lamps")).join();
      runUntilShutdown();
    }
    assertThat(billed).containsExactly("2 lamps");
  }

  @Test
  void requireGuarantees() {
    Transport transport = Transports.open(url, Guarantee.KEPT_WHILE_AWAY, Guarantee.NO_CAP);
    transport.close();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Transports.open(url + "?maxlen=1000", Guarantee.NO_CAP))
        .withMessageContaining("maxlen");
  }

  @Test
  void fetchByHand() {
    try (Transport transport = Transports.open(url)) {
      transport.publisher("orders").publish(Message.of(null, "a")).join();
      try (Receiver receiver = transport.receiver(Subscription.shared("orders", "billing"))) {
        while (running()) {
          List<Delivery> batch = receiver.fetch(Duration.ofSeconds(1)).deliveries();
          batch.forEach(delivery -> bill(delivery.message()));
          receiver.acknowledge(batch);
        }
      }
      assertThat(transport.inspect("orders").groups().get(0).pending()).hasValue(0);
    }
  }

  @Test
  void sendDeadLettersBack() {
    try (Transport transport = Transports.open(url)) {
      transport.publisher("orders.dead").publish(Message.of(null, "a")).join();
      long sentBack = DeadLetters.sendBack(transport, "orders", Duration.ofSeconds(2));
      assertThat(sentBack).isEqualTo(1);
      assertThat(transport.inspect("orders").backlog()).hasValue(1);
    }
  }

  @Test
  void skipRepeats() {
    try (RedisHandledIds handled =
            RedisHandledIds.open(url, "orders", "billing", Duration.ofDays(7));
        Transport transport = Transports.open(url)) {
      Handler once =
          new IdempotentHandler(
              handled,
              delivery -> delivery.message().header("order-id").orElseThrow().text(),
              delivery -> bill(delivery.message()));
      transport.subscribe("orders", "billing", once);
      for (String id : List.of("a", "a", "b")) {
        transport
            .publisher("orders")
            .publish(Message.of(null, id).withHeader("order-id", id))
            .join();
      }
      await().atMost(Duration.ofMinutes(1)).until(() -> billed.contains("b"));
    }
    assertThat(billed).containsExactly("a", "b");
  }

  private void bill(Message message) {
    billed.add(message.text());
  }

  private boolean running() {
    return billed.isEmpty();
  }

  private void runUntilShutdown() {
    await().atMost(Duration.ofMinutes(1)).until(() -> !running());
  }
}
