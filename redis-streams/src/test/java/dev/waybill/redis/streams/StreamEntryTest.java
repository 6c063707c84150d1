package dev.waybill.redis.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transport;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamEntryTest extends StreamsFixture {
  @Test
  void anotherClientsFieldsArriveWholeAndInOrder() {
    redis.command(
        "XADD", topic, "5-1", "sku", "A", "value", "v", "sku", "B", "key", "k", "value", "w");
    redis.command("XADD", topic, "18446744073709551615-0", "größe", "9");

    List<Delivery> held = tap(open()).hold(2);

    assertThat(held)
        .extracting(Delivery::message)
        .containsExactly(
            Message.of("k", "v")
                .withHeader("sku", "A")
                .withHeader("sku", "B")
                .withHeader("value", "w"),
            Message.of(new byte[0]).withHeader("größe", "9"));
    assertThat(held)
        .extracting(Delivery::position)
        .containsExactly("5-1", "18446744073709551615-0");
    assertThat(held.get(0).time()).hasValue(Instant.ofEpochMilli(5));
  }

  @Test
  void anotherClientsEntryIsSentOnWithTheSameFields() {
    redis.command("XADD", topic, "*", "sku", "A", "quantity", "2");
    Transport transport = open();

    transport.publisher(topic).publish(tap(transport).hold(1).get(0).message()).join();

    assertThat(storedFields()).hasSize(2).containsOnly(List.of("sku", "A", "quantity", "2"));
  }

  @Test
  void otherClientsSeeTheseFields() {
    Message message = Message.of("k", "v").withHeader("h", "x").withHeader("key", "y");
    send(open(), "bare").join();
    open().publisher(topic).publish(message).join();
    open("envelope=none").publisher(topic).publish(message).join();
    open().publisher(topic).publish(Message.of(null, "").withHeader("h", "x")).join();

    assertThat(storedFields())
        .containsExactly(
            List.of("value", "bare"),
            List.of("value", "v", "key", "k", "h", "x", "waybill.header.key", "y"),
            List.of("value", "v"),
            List.of("value", "", "h", "x"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"key", "value", "waybill.header.key", "waybill.header.x", ""})
  void headerOfAnyNameStaysAHeader(String name) {
    Transport transport = open();
    Message message = Message.of(null, "v").withHeader(name, "x");

    transport.publisher(topic).publish(message).join();

    assertThat(tap(transport).hold(1).get(0).message()).isEqualTo(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "$", "abc", "1-", "-1", "1-2-3", "99999999999999999999-0"})
  void textThatIsNoPositionIsRefused(String position) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EntryId.parse(position))
        .withMessageContaining("not a position");
  }

  private List<Object> storedFields() {
    return redis.list("XRANGE", topic, "-", "+").stream()
        .<Object>map(entry -> ((List<?>) entry).get(1))
        .toList();
  }
}
