package dev.waybill.redis.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waybill.redis.testing.Tap;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionTest extends StreamsFixture {
  @Test
  void keysGoToThePartitionOfTheirCrc32() {
    // The CRC-32 of this text is 0xCBF43926, which is 5 modulo 7.
    Receipt receipt =
        open("partitions=7").publisher(topic).publish(Message.of("123456789", "v")).join();

    assertThat(redis.number("XLEN", topic + ":5")).isEqualTo(1);
    assertThat(position(receipt)).startsWith("5/");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=group", "mode=cursor"})
  void assignedWorkersSplitTheKeysAndKeepTheirOrder(String mode) {
    Transport transport = open(mode, "partitions=4");
    for (int i = 0; i < 200; i++) {
      transport.publisher(topic).publish(Message.of("key" + i % 10, Integer.toString(i))).join();
    }
    Tap one = tap(open(mode, "partitions=4", "assign=0,3"));
    Tap other = tap(open(mode, "partitions=4", "assign=1-2", "batch=1"));

    one.takeUntil(
        () -> {
          other.fetchOnce(true);
          return one.deliveries.size() + other.deliveries.size() >= 200;
        });

    assertThat(keys(one)).isNotEmpty().doesNotContainAnyElementsOf(keys(other));
    List<Integer> all =
        Stream.concat(one.texts().stream(), other.texts().stream()).map(Integer::valueOf).toList();
    for (int key = 0; key < 10; key++) {
      int remainder = key;
      assertThat(all.stream().filter(n -> n % 10 == remainder).toList()).hasSize(20).isSorted();
    }
    assertThat(one.deliveries).allMatch(delivery -> delivery.topic().equals(topic));
    eventually(() -> isDrained(transport));
    assertThat(transport.inspect(topic).backlog()).hasValue(200);
  }

  @Test
  void batchBoundsAllPartitionsTogether() {
    Transport transport = open("partitions=4", "batch=2");
    publish(transport, 0, 8);
    Tap tap = tap(transport);

    tap.hold(2);
    tap.fetchOnce(false);

    assertThat(tap.deliveries).hasSize(2);
  }

  @Test
  void inspectionNoticesAPublisherWithMorePartitions() {
    Transport transport = open("partitions=3");
    publish(transport, 0, 3);

    assertThat(open().inspect(topic).risks()).anyMatch(risk -> risk.contains(topic + ":0"));
    assertThat(open("partitions=2").inspect(topic).risks())
        .anyMatch(risk -> risk.contains(topic + ":2"));
    assertThat(transport.inspect(topic).risks()).noneMatch(risk -> risk.contains("partitions"));
  }

  @Test
  void partitionThatCannotBeRenewedDoesNotKeepTheOthersFromIt() {
    Transport transport = open("partitions=2");
    publish(transport, 0, 2);
    Tap tap = tap(transport, member().as("worker"));
    Delivery second =
        tap.hold(2).stream().filter(d -> d.position().startsWith("1/")).findFirst().orElseThrow();
    redis.command(
        "XCLAIM", topic + ":1", GROUP, "worker", "0", second.position().substring(2), "TIME", "1");
    redis.command("SET", topic + ":0", "no longer a stream");

    assertThatExceptionOfType(TransportException.class).isThrownBy(tap.receiver::renew);

    assertThat(redis.list("XPENDING", topic + ":1", GROUP, "IDLE", "3600000", "-", "+", "1"))
        .isEmpty();
  }

  @Test
  void orderIsDeclaredOnlyWhereItHolds() {
    String url = url("localhost") + "?partitions=4";

    assertThat(Transports.guarantees(url).all())
        .doesNotContain(Guarantee.KEYLESS_ORDER, Guarantee.KEY_ORDER_ACROSS_WORKERS);
    assertThat(Transports.guarantees(url + "&assign=1").all())
        .contains(Guarantee.KEY_ORDER_ACROSS_WORKERS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4", "2-1", "a", "1,", "0-9"})
  void assignmentOutsideThePartitionsIsRefused(String assign) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open("partitions=4", "assign=" + assign))
        .withMessageContaining("partition");
  }

  @Test
  void oneCursorForSeveralPartitionsIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tap(open("partitions=2"), Subscription.broadcast(topic).after("1-0")))
        .withMessageContaining("2 partitions");
  }

  private static List<String> keys(Tap tap) {
    return tap.deliveries.stream()
        .map(delivery -> delivery.message().keyText().orElseThrow())
        .toList();
  }

  @Test
  void replacementUnderAnotherNameOvertakesNothingThatTheDeadWorkerHeld() {
    Transport transport = open("assign=0", "batch=3", "lease=600ms");
    publish(transport, 0, 9);
    tap(transport, member().as("dead")).hold(3);

    assertThat(tap(transport, member().as("replacement")).take(9)).isEqualTo(numbers(0, 9));
  }

  @Test
  void whatTheDeadWorkerHandedBackWaitsForWhatItStillHeld() {
    Transport transport = open("assign=0", "batch=6", "lease=600ms");
    publish(transport, 0, 9);
    Tap dead = tap(transport, member().as("dead"));
    dead.receiver.release(dead.hold(6).subList(3, 6));
    dead.receiver.renew();

    assertThat(tap(transport, member().as("replacement")).take(9)).isEqualTo(numbers(0, 9));
  }
}
