package dev.waybill.redis.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.FaultProxy.Direction;
import dev.waybill.redis.testing.AdapterFixture;
import dev.waybill.redis.testing.Tap;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListTest extends AdapterFixture {
  private final ListKeys keys = new ListKeys(topic);

  @Override
  protected String url(String authority) {
    return "redis-list://" + authority;
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=move", "mode=pop"})
  void otherClientsPushAndReadBareValues(String mode) {
    Transport transport = open(mode);
    redis.command("RPUSH", topic, "{\"a\": 1}", "");
    send(transport, "ours").join();
    open("envelope=none").publisher(topic).publish(Message.of("key", "keyed")).join();

    assertThat(stored()).containsExactly("{\"a\": 1}", "", "ours", "keyed");
    assertThat(tap(transport).take(4)).containsExactly("{\"a\": 1}", "", "ours", "keyed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=move", "mode=pop"})
  void secondGroupIsRefusedEvenWhileTheFirstIsAway(String mode) {
    Transport transport = open(mode);
    tap(transport).receiver.close();
    Subscription thief = Subscription.shared(topic, "audit");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> tap(transport, thief))
        .withMessageContainingAll("billing", "audit", "redis-streams://", keys.registry());

    redis.command("HDEL", keys.registry(), "group");
    publish(transport, 0, 1);
    assertThat(tap(transport, thief).take(1)).containsExactly("0");
  }

  @Test
  void capKeepsExactlyTheNewest() {
    publish(open("maxlen=100"), 0, 1000);

    assertThat(stored()).isEqualTo(numbers(900, 1000));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=move", "mode=pop"})
  void cleanStopLeavesTheRestInTheListItself(String mode) {
    Transport transport = open(mode);
    publish(transport, 0, 10);
    Tap tap = tap(transport);

    tap.receiver.acknowledge(tap.hold(1).subList(0, 1));
    tap.fetchOnce(false);
    tap.receiver.close();

    assertThat(stored()).isEqualTo(numbers(1, 10));
    assertThat(redis.list("KEYS", keys.processing("*"))).isEmpty();
  }

  @Test
  void popTakesNothingAheadOfItsHandler() {
    Transport transport = open("mode=pop");
    publish(transport, 0, 3);
    Tap tap = tap(transport);

    tap.hold(1);
    tap.fetchOnce(false);

    assertThat(stored()).containsExactly("1", "2");
  }

  @Test
  void popReportsThatACutMayHaveLostAMessage() {
    FaultProxy proxy = proxy();
    Tap tap = tap(openAt(proxy.address(), "mode=pop"));
    CompletableFuture<Void> dropped =
        proxy.dropWhen(Direction.TO_CLIENT, "lost", Direction.TO_CLIENT);
    redis.command("RPUSH", topic, "lost", "next");
    tap.takeUntil(dropped::isDone);

    proxy.heal();

    assertThat(tap.take(1)).containsExactly("next");
    assertThat(tap.gaps).hasSize(1);
  }

  @Test
  void messageThatIsHeldForLongStopsTheProcessingListAtTenBatches() {
    Transport transport = open("batch=2");
    publish(transport, 0, 50);
    Tap tap = tap(transport);
    List<Delivery> first = tap.hold(2);
    tap.receiver.acknowledge(first.subList(1, 2));

    tap.take(18);
    tap.fetchOnce(true);
    assertThat(stored()).isEqualTo(numbers(20, 50));

    tap.receiver.acknowledge(first);
    assertThat(tap.take(30)).isEqualTo(numbers(20, 50));
  }

  @Test
  void equalMessagesAreAcknowledgedOneByOne() {
    redis.command("RPUSH", topic, "same", "same", "same", "same");
    Tap tap = tap(open());
    List<Delivery> held = tap.hold(4);

    tap.receiver.acknowledge(List.of(held.get(2)));
    tap.receiver.close();

    assertThat(stored()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void countReachesAMemberThatWasBlockedWhenTheMessageCameBack(int takenBefore) {
    Transport transport = open();
    publish(transport, 0, 1);
    Tap first = tap(transport);
    List<Delivery> held = first.hold(1);
    Tap blocked = tap(transport);
    publish(transport, 1, 1 + takenBefore);
    blocked.take(takenBefore);
    blocked.holdUntil(() -> !redis.info().get("blocked_clients").equals("0"));

    first.receiver.release(held);

    assertThat(blocked.hold(1).get(0).deliveryCount()).hasValue(2);
  }

  @Test
  void messageThatAnOldConnectionMovesAfterRecoveryIsRecoveredToo() {
    Transport transport = open("lease=600ms");
    tap(transport, member().as("worker"));
    String old = onlyProcessingList();
    Tap next = tap(transport, member().as("worker"));

    redis.command("RPUSH", old, "stray");

    assertThat(next.take(1)).containsExactly("stray");
  }

  @Test
  void lossOfAProcessingListIsReportedAndHarmsNoLaterMessage() {
    Transport transport = open();
    publish(transport, 0, 2);
    Tap tap = tap(transport);
    tap.hold(2);

    redis.command("DEL", onlyProcessingList());
    publish(transport, 2, 4);

    assertThat(tap.take(2)).containsExactly("2", "3");
    assertThat(tap.gaps).hasSize(1);
  }

  @Test
  void inspectionFindsWaitingPendingAndStrandedMessages() {
    Transport transport = open("batch=3", "lease=300ms");
    publish(transport, 0, 10);
    Tap dead = tap(transport);
    dead.receiver.acknowledge(dead.hold(3).subList(1, 2));
    eventually(() -> group(transport).stranded().orElseThrow() == 2);

    Inspection inspection = transport.inspect(topic);

    assertThat(inspection.backlog()).hasValue(9);
    assertThat(inspection.subscribers()).hasValue(0);
    assertThat(inspection.groups())
        .containsExactly(
            new Inspection.Group(
                GROUP, OptionalLong.of(7), OptionalLong.of(2), OptionalLong.of(2)));
    assertThat(inspection.oldest().get(0).message().text()).isEqualTo("3");
  }

  @Test
  void format1IsRecoveredAndANewerOneIsRefused() {
    String session =
        "{\"name\":\"old\",\"deadline\":1,\"base\":5,\"counts\":{\"7\":3},\"holes\":true}";
    redis.command("HSET", keys.registry(), "format", "1", "group", GROUP, "session:t", session);
    redis.command("RPUSH", keys.processing("t"), "a", "waybill:acknowledged:t", "b");
    Transport transport = open();
    Tap tap = tap(transport);

    assertThat(tap.take(2)).containsExactly("a", "b");
    assertThat(tap.deliveries)
        .extracting(d -> d.deliveryCount().orElseThrow())
        .containsExactly(2, 4);

    redis.command("HSET", keys.registry(), "format", "2");
    assertThatThrownBy(() -> tap(transport)).hasMessageContaining("has format 2");
  }

  private String onlyProcessingList() {
    List<String> sessions =
        redis.list("HKEYS", keys.registry()).stream()
            .map(String::valueOf)
            .filter(field -> field.startsWith("session:"))
            .toList();
    assertThat(sessions).hasSize(1);
    return keys.processing(sessions.get(0).substring("session:".length()));
  }

  private List<String> stored() {
    return redis.list("LRANGE", topic, "0", "-1").stream().map(String::valueOf).toList();
  }
}
