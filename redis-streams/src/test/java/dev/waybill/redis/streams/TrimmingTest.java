package dev.waybill.redis.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.waybill.redis.testing.Tap;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrimmingTest extends StreamsFixture {
  @ParameterizedTest
  @ValueSource(strings = {"mode=group", "mode=cursor"})
  void entriesTrimmedUnreadAreCountedExactlyEachTime(String mode) {
    Transport transport = open(mode, "maxlen=100");
    tap(transport).receiver.close();

    for (int round = 0; round < 2; round++) {
      publish(transport, 0, 1000);
      assertThat(group(transport).lag()).hasValue(100);
      Tap tap = tap(transport);

      assertThat(tap.take(100)).isEqualTo(numbers(900, 1000));
      tap.fetchOnce(true);
      tap.receiver.close();
      assertThat(tap.gaps).extracting(Gap::count).containsExactly(OptionalLong.of(900));
      assertThat(isDrained(transport)).isTrue();
    }
  }

  @Test
  void entriesTrimmedWhilePendingAreReportedByTheirIds() {
    Transport transport = open("maxlen=10", "lease=1h");
    publish(transport, 0, 10);
    Tap dead = tap(transport, member().as("worker"));
    List<String> pending = dead.hold(10).stream().map(Delivery::position).toList();
    publish(transport, 10, 25);
    assertThat(dead.receiver.renew()).as("deliveries lost to others").isEmpty();
    Tap next = tap(transport, member().as("worker"));

    assertThat(next.take(10)).isEqualTo(numbers(15, 25));
    assertThat(next.gaps)
        .extracting(Gap::positions, Gap::count)
        .containsExactly(tuple(pending, OptionalLong.of(10)), tuple(List.of(), OptionalLong.of(5)));
  }

  @Test
  void entriesTrimmedBeforeACleanStopAreReportedToTheNextMember() {
    Transport transport = open("maxlen=2");
    List<Receipt> receipts = publish(transport, 0, 2);
    Tap leaver = tap(transport);
    leaver.hold(2);
    publish(transport, 2, 3);
    leaver.receiver.close();
    Tap next = tap(transport);

    assertThat(next.take(2)).containsExactly("1", "2");
    assertThat(next.gaps).flatExtracting(Gap::positions).containsExactly(position(receipts.get(0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=group", "mode=cursor"})
  void trimmingOfWhatWasHandledOrCameBeforeTheGroupIsNoGap(String mode) {
    Transport transport = open(mode, "maxlen=5");
    publish(transport, 0, 20);
    Tap tap = tap(transport);

    tap.take(5);
    for (int from = 20; from < 40; from += 5) {
      publish(transport, from, from + 5);
      tap.take(5);
    }

    assertThat(tap.texts()).isEqualTo(numbers(15, 40));
    assertThat(tap.gaps).isEmpty();
  }

  @Test
  void entriesTrimmedInALiveMembersHandAreNoGap() {
    Transport transport = open("maxlen=2");
    publish(transport, 0, 2);
    Tap tap = tap(transport);
    tap.hold(2);
    publish(transport, 2, 4);
    tap.take(2);
    String sweeps = redis.info().get("cmdstat_xinfo|consumers");

    tap.takeUntil(() -> !sweeps.equals(redis.info().get("cmdstat_xinfo|consumers")));
    publish(transport, 4, 5);
    tap.take(1);

    assertThat(tap.gaps).isEmpty();
  }

  @Test
  void broadcastSubscriberIsToldHowManyItMissed() {
    Transport transport = open("maxlen=5");
    publish(transport, 0, 8);
    Tap tap = tap(transport, Subscription.broadcast(topic));

    publish(transport, 8, 20);

    assertThat(tap.take(5)).isEqualTo(numbers(15, 20));
    assertThat(tap.gaps).extracting(Gap::count).containsExactly(OptionalLong.of(7));
  }

  @Test
  void callersCursorIsToldOnlyIfItHasFallenOffTheStream() {
    Transport transport = open("maxlen=5");
    List<Receipt> receipts = publish(transport, 0, 10);
    Tap late = tap(transport, Subscription.broadcast(topic).after(position(receipts.get(1))));
    Tap inTime = tap(transport, Subscription.broadcast(topic).after(position(receipts.get(5))));

    assertThat(late.take(5)).isEqualTo(numbers(5, 10));
    assertThat(late.gaps).hasSize(1);
    assertThat(inTime.take(4)).isEqualTo(numbers(6, 10));
    assertThat(inTime.gaps).isEmpty();
  }

  @Test
  void callersCursorBeyondTheEndIsToldAndGetsWhatFollows() {
    Transport transport = open();
    publish(transport, 0, 2);
    Tap tap = tap(transport, Subscription.broadcast(topic).after("99999999999999-0"));

    tap.awaitGap();
    publish(transport, 2, 3);

    assertThat(tap.take(1)).containsExactly("2");
  }

  @Test
  void approximateCapKeepsAtLeastThatMany() {
    publish(open("maxlen=150", "trim=approximate"), 0, 1000);

    assertThat(length()).isBetween(151L, 250L);
  }

  @Test
  void approximateWithoutACapIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open("trim=approximate"))
        .withMessageContaining("maxlen=N");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=group", "mode=cursor"})
  void onlyWhatEveryGroupHasAcknowledgedIsRemoved(String mode) {
    Transport transport = open(mode, "trim=acknowledged");
    Subscription audit = Subscription.shared(topic, "audit");
    tap(transport, audit).receiver.close();
    publish(transport, 0, 10);

    Tap billing = tap(transport);
    billing.take(10);
    billing.receiver.close();
    assertThat(length()).as("with a group that has read nothing").isEqualTo(10);

    Tap partly = tap(transport, audit);
    List<Delivery> held = new ArrayList<>(partly.hold(10));
    held.remove(4);
    partly.receiver.acknowledge(held);
    partly.receiver.close();
    assertThat(length()).as("with the fifth unacknowledged").isEqualTo(6);

    Tap rest = tap(transport, audit);
    rest.takeUntil(() -> length() == 0);
    publish(transport, 10, 11);
    rest.takeUntil(() -> rest.texts().contains("10"));
    Tap back = tap(transport);
    assertThat(back.take(1)).containsExactly("10");
    assertThat(rest.gaps).isEmpty();
    assertThat(back.gaps).isEmpty();
  }
}
