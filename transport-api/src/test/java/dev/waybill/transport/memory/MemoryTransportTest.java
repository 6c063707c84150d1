package dev.waybill.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscriber;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

final class MemoryTransportTest {
  private static final Subscription BILLING = Subscription.shared("orders", "billing");

  @Test
  void bareUrlIsANewBrokerEachTime() {
    try (Transport first = Transports.open("memory://");
        Transport second = Transports.open("memory://")) {
      publish(first, "orders", 1);

      assertThat(second.inspect("orders").backlog()).hasValue(0);
    }
  }

  @Test
  void patternMatchesTopicsMadeLater() {
    try (Transport transport = Transports.open("memory://")) {
      Receiver receiver = transport.receiver(Subscription.pattern("orders.*"));
      publish(transport, "ordersXeu", 1);
      publish(transport, "orders.eu", 1);

      assertThat(receiver.fetch(Duration.ZERO).deliveries())
          .extracting(Delivery::topic)
          .containsExactly("orders.eu");
    }
  }

  @Test
  void trimmedMessagesAreReportedUnderTheApplicationsName() {
    try (Transport transport = Transports.open("memory://?maxlen=2&topic.orders=other")) {
      Receiver receiver = transport.receiver(BILLING);
      publish(transport, "orders", 7);

      Fetched fetched = receiver.fetch(Duration.ZERO);

      assertThat(fetched.deliveries())
          .extracting(delivery -> delivery.message().text())
          .containsExactly("5", "6");
      assertThat(fetched.gaps())
          .singleElement()
          .returns("orders", Gap::topic)
          .returns(OptionalLong.of(5), Gap::count);
    }
  }

  @Test
  void silentMemberLosesItsMessagesAndIsTold() {
    try (Transport transport = Transports.open("memory://?lease=5ms&topic.orders=other")) {
      Receiver silent = transport.receiver(BILLING);
      publish(transport, "orders", 1);
      Delivery first = silent.fetch(Duration.ZERO).deliveries().get(0);

      Delivery second =
          transport.receiver(BILLING).fetch(Duration.ofMinutes(1)).deliveries().get(0);

      assertThat(second.deliveryCount()).hasValue(2);
      assertThat(silent.renew()).singleElement().isSameAs(first);
    }
  }

  @Test
  void subscriberKnowsItsLagAndPending() throws Exception {
    try (Transport transport = Transports.open("memory://?batch=2")) {
      publish(transport, "orders", 5);
      CompletableFuture<Void> started = new CompletableFuture<>();
      CompletableFuture<Void> gate = new CompletableFuture<>();
      Subscriber subscriber =
          transport.subscribe(
              BILLING,
              delivery -> {
                started.complete(null);
                gate.get();
              });
      started.get();

      List<Long> counts = List.of(subscriber.lag().orElseThrow(), (long) subscriber.pending());
      gate.complete(null);

      assertThat(counts).containsExactly(3L, 2L);
    }
  }

  private static void publish(Transport transport, String topic, int count) {
    for (int i = 0; i < count; i++) {
      transport.publisher(topic).publish(Message.of(null, Integer.toString(i))).join();
    }
  }
}
