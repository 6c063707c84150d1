package dev.waybill.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Transport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rules 1 to 4: what goes in comes out. */
public abstract class PublishingContract extends ContractFixture {
  PublishingContract() {}

  @Test
  final void rule01MessagesArriveWhole() {
    byte[] everyByte = new byte[256];
    IntStream.range(0, everyByte.length).forEach(i -> everyByte[i] = (byte) i);
    byte[] large = new byte[256 * 1024];
    new Random(1).nextBytes(large);
    List<Message> messages =
        List.of(
            Message.of(new byte[0]),
            Message.of(everyByte),
            Message.of(large),
            Message.of("", "an empty key"),
            Message.of("empty value", ""),
            Message.of("ключ", "値\r\n"),
            Message.of(everyByte, everyByte, List.of(new Header("binary", everyByte))),
            Message.of(null, "headers")
                .withHeader("b", "1")
                .withHeader("größe", "")
                .withHeader("b", "2"),
            Message.of(null, "reserved names").withHeader("key", "k").withHeader("value", "v"));
    Transport transport = open();
    String topic = newTopic();
    Receiver receiver = transport.receiver(consumerOf(transport, topic));

    publishAll(transport, topic, messages);

    List<Delivery> deliveries = take(receiver, messages.size());
    assertThat(deliveries)
        .extracting(Delivery::message)
        .containsExactlyInAnyOrderElementsOf(messages);
    assertThat(deliveries).extracting(Delivery::topic).containsOnly(topic);
  }

  @Test
  final void rule02EachArrivesOnceAndInTheDeclaredOrder() {
    Transport transport = open("window=64");
    String topic = newTopic();
    Receiver receiver = transport.receiver(consumerOf(transport, topic));
    List<Message> messages =
        IntStream.range(0, 400)
            .mapToObj(i -> Message.of(i % 4 == 0 ? null : "key-" + i % 4, Integer.toString(i)))
            .toList();

    publishAll(transport, topic, messages);

    List<Message> arrived =
        take(receiver, messages.size()).stream().map(Delivery::message).toList();
    assertThat(arrived).containsExactlyInAnyOrderElementsOf(messages);
    byKey(messages)
        .forEach(
            (key, sent) -> {
              if (transport
                  .guarantees()
                  .has(key.isPresent() ? Guarantee.KEY_ORDER : Guarantee.KEYLESS_ORDER)) {
                assertThat(byKey(arrived).get(key)).as("order of key %s", key).isEqualTo(sent);
              }
            });
  }

  @Test
  final void rule03LoneMessageIsConfirmedWithoutAFlush() {
    Transport transport = open();
    String topic = newTopic();
    Receiver receiver = transport.receiver(consumerOf(transport, topic));

    Receipt receipt = publishAll(transport, topic, List.of(Message.of("key", "alone"))).get(0);

    Delivery delivery = take(receiver, 1).get(0);
    assertThat(delivery.message().text()).isEqualTo("alone");
    receipt.position().ifPresent(position -> assertThat(delivery.position()).isEqualTo(position));
    receipt.receivers().ifPresent(receivers -> assertThat(receivers).isEqualTo(1));
  }

  @Test
  final void rule04RejectedMessageIsNotStoredAndHarmsNoOther() {
    Transport transport = open("max-message-size=1KiB");
    String topic = newTopic();
    Receiver receiver = transport.receiver(consumerOf(transport, topic));
    Publisher publisher = transport.publisher(topic);

    CompletableFuture<Receipt> oversized = publisher.publish(Message.of("key", new byte[2048]));
    publish(transport, topic, List.of("after"));

    assertThat(oversized).isCompletedExceptionally();
    assertThatThrownBy(publisher::flush)
        .isInstanceOfSatisfying(
            PublishException.class,
            failure -> assertThat(failure.outcome()).isEqualTo(PublishException.Outcome.REJECTED));
    assertThat(texts(take(receiver, 1))).containsExactly("after");
  }

  private static Map<Optional<String>, List<String>> byKey(List<Message> messages) {
    return messages.stream()
        .collect(
            Collectors.groupingBy(
                Message::keyText, Collectors.mapping(Message::text, Collectors.toList())));
  }
}
