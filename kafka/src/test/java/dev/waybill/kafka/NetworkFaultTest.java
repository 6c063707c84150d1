package dev.waybill.kafka;

import static dev.waybill.kafka.Fixture.KAFKA;
import static dev.waybill.kafka.Fixture.PATIENCE;
import static dev.waybill.kafka.Fixture.committed;
import static dev.waybill.kafka.Fixture.eventually;
import static dev.waybill.kafka.Fixture.fetchThroughFailures;
import static dev.waybill.kafka.Fixture.members;
import static dev.waybill.kafka.Fixture.newName;
import static dev.waybill.kafka.Fixture.numbers;
import static dev.waybill.kafka.Fixture.open;
import static dev.waybill.kafka.Fixture.publish;
import static dev.waybill.kafka.Fixture.take;
import static dev.waybill.kafka.Fixture.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkFaultTest {
  @AutoClose private final FaultProxy proxy = KAFKA.openProxy();
  private final String topic = newName();

  private Transport openThroughProxy(String settings) {
    return Transports.open("kafka://" + proxy.address() + "?" + settings);
  }

  @Test
  void publishWhoseReplyWasLostIsConfirmedAndStoredOnce() {
    try (Transport transport = openThroughProxy("")) {
      publish(transport, topic, 0, 1);
      CompletableFuture<Void> dropped = proxy.dropReplyTo("needle");
      CompletableFuture<Receipt> receipt =
          transport.publisher(topic).publish(Message.of("k", "needle"));
      dropped.join();
      proxy.heal();

      assertThat(receipt.join().position()).contains("0:1");
      assertThat(transport.inspect(topic).backlog()).hasValue(2);
    }
  }

  @Test
  void publishThatIsNeverAnsweredIsUnknown() {
    try (Transport transport = openThroughProxy("delivery.timeout.ms=5000")) {
      publish(transport, topic, 0, 1);
      proxy.drop(FaultProxy.Direction.TO_CLIENT);
      Publisher publisher = transport.publisher(topic);

      assertThatThrownBy(() -> publisher.publish(Message.of("k", "v")).join())
          .cause()
          .isInstanceOfSatisfying(
              PublishException.class,
              e -> assertThat(e.outcome()).isEqualTo(PublishException.Outcome.UNKNOWN));
      assertThatThrownBy(publisher::flush).isInstanceOf(PublishException.class);
    }
  }

  @Test
  void idleConsumerIsToldOfASilentLinkAndGoesOnAfterIt() {
    try (Transport transport = openThroughProxy("timeout=3s");
        Transport direct = open("");
        Receiver receiver = transport.receiver(Subscription.broadcast(topic))) {
      proxy.silenceAll();
      assertThatThrownBy(() -> receiver.fetch(PATIENCE))
          .isInstanceOf(TransportException.class)
          .hasMessageContaining("brokers are up");
      publish(direct, topic, 0, 3);
      proxy.heal();

      assertThat(texts(take(receiver, 3).deliveries())).isEqualTo(numbers(0, 3));
    }
  }

  /** To the member, a silent link is a freeze that it cannot even wake from. */
  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void expelledMemberHandsOutNothingThatItHadReadAhead(String protocol) {
    String group = newName();
    Subscription shared = Subscription.shared(topic, group);
    String settings = "batch=10&lease=3s&group.protocol=" + protocol;
    try (Transport cutOff = openThroughProxy(settings);
        Transport direct = open(settings)) {
      publish(direct, topic, 0, 30);
      try (Receiver first = cutOff.receiver(shared)) {
        first.acknowledge(take(first, 10).deliveries());
        List<Delivery> held = take(first, 10).deliveries();
        // This leaves it both released records and room for five that it has read ahead.
        first.acknowledge(held.subList(0, 5));
        first.release(held.subList(5, 10));
        eventually(() -> committed(group) == 15);
        proxy.silenceAll();
        try (Receiver second = direct.receiver(shared)) {
          second.acknowledge(take(second, 10).deliveries());
          second.acknowledge(take(second, 5).deliveries());
          eventually(() -> committed(group) == 30);

          assertThat(fetchThroughFailures(first).deliveries()).isEmpty();
          proxy.heal();
          eventually(
              () -> {
                assertThat(fetchThroughFailures(first).deliveries()).isEmpty();
                return second.renew().isEmpty() && members(group).size() == 2;
              });
        }
        publish(direct, topic, 30, 31);
        assertThat(texts(take(first, 1).deliveries())).containsExactly("30");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void expelledMemberDoesNotMoveAnEmptyGroupBack(String protocol) {
    String group = newName();
    Subscription shared = Subscription.shared(topic, group);
    String settings = "batch=10&lease=3s&group.protocol=" + protocol;
    try (Transport cutOff = openThroughProxy(settings);
        Transport direct = open(settings);
        Receiver first = cutOff.receiver(shared)) {
      publish(direct, topic, 0, 15);
      first.acknowledge(take(first, 5).deliveries().subList(0, 5));
      eventually(() -> committed(group) == 5);
      proxy.silenceAll();
      try (Receiver second = direct.receiver(shared)) {
        second.acknowledge(take(second, 10).deliveries());
      }
      proxy.heal();
      publish(direct, topic, 15, 16);

      assertThat(texts(take(first, 1).deliveries())).containsExactly("15");
      assertThat(committed(group)).isEqualTo(15);
    }
  }

  @Test
  void memberWithNothingToCommitClosesQuietlyInAnOutage() {
    try (Transport transport = openThroughProxy("lease=3s&timeout=3s")) {
      Receiver receiver = transport.receiver(Subscription.shared(topic, newName()));
      proxy.silenceAll();
      assertThatThrownBy(() -> receiver.fetch(PATIENCE)).isInstanceOf(TransportException.class);

      assertThatCode(receiver::close).doesNotThrowAnyException();
    }
  }

  @Test
  void commitThatWasLostIsSentAgain() {
    String group = newName();
    try (Transport transport = openThroughProxy("");
        Receiver receiver = transport.receiver(Subscription.shared(topic, group))) {
      publish(transport, topic, 0, 3);
      List<Delivery> got = take(receiver, 3).deliveries();
      CompletableFuture<Void> dropped =
          proxy.dropWhen(
              FaultProxy.Direction.TO_SERVER, "handed-out", FaultProxy.Direction.TO_SERVER);
      receiver.acknowledge(got);
      dropped.join();
      assertThat(committed(group)).isZero();
      proxy.heal();

      eventually(() -> committed(group) == 3);
    }
  }
}
