package dev.waybill.redis.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.redis.testing.Tap;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.Transport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest extends StreamsFixture {
  @Test
  void deadConsumerIsRemovedOnlyOnceItHoldsNothing() {
    Transport transport = open("lease=300ms", "batch=3");
    publish(transport, 0, 3);
    tap(transport, member().as("dead")).hold(3);
    eventually(() -> group(transport).stranded().orElseThrow() == 3);
    eventually(() -> transport.inspect(topic).subscribers().orElseThrow() == 0);
    Tap survivor = tap(transport, member().as("survivor"));

    survivor.takeUntil(() -> !consumers().contains("dead") && isDrained(transport));

    assertThat(survivor.texts()).isEqualTo(numbers(0, 3));
    survivor.receiver.close();
    assertThat(redis.list("XINFO", "CONSUMERS", topic, GROUP)).isEmpty();
  }

  @Test
  void moreStrandedEntriesThanOneSweepTakesComeInOrderBeforeNewOnes() {
    Transport transport = open("lease=1h", "batch=2000");
    publish(transport, 0, 1200);
    Tap leaver = tap(transport);
    leaver.hold(1200);
    leaver.receiver.close();
    publish(transport, 1200, 1201);

    assertThat(tap(transport).take(1201)).isEqualTo(numbers(0, 1201));
  }

  @Test
  void streamDeletedUnderABlockedReadIsReported() {
    Transport transport = open();
    Tap tap = tap(transport);
    tap.takeUntil(() -> !redis.info().get("blocked_clients").equals("0"));

    redis.command("DEL", topic);
    publish(transport, 0, 1);

    assertThat(tap.take(1)).containsExactly("0");
    assertThat(tap.gaps).hasSize(1);
    assertThat(tap.errors).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=group", "mode=cursor"})
  void rewindMovesLagAndReportsNoGapUnlessItsTargetIsGone(String mode) {
    Transport transport = open(mode, "maxlen=250");
    List<Receipt> receipts = publish(transport, 0, 300);

    assertRewind(transport, RewindTarget.position(position(receipts.get(80))), 80, 0);
    assertRewind(transport, RewindTarget.position(position(receipts.get(50))), 50, 0);
    assertRewind(transport, RewindTarget.oldest(), 50, 0);
    assertRewind(transport, RewindTarget.position(position(receipts.get(10))), 50, 1);
  }

  @Test
  void rewindToTheFutureSkipsNothingThatIsPublishedNext() {
    Transport transport = open();
    publish(transport, 0, 2);

    transport.rewind(topic, GROUP, RewindTarget.time(Instant.MAX));
    publish(transport, 2, 3);

    assertThat(tap(transport).take(1)).containsExactly("2");
  }

  @Test
  void cursorHasOneReaderAndTheNextStartsWhereItStopped() {
    Transport transport = open("mode=cursor", "lease=1h");
    Tap active = tap(transport);
    Tap standby = tap(transport);
    publish(transport, 0, 3);
    standby.fetchOnce(true);
    active.take(3);
    assertThat(transport.inspect(topic).subscribers()).hasValue(1);

    active.receiver.close();
    publish(transport, 3, 4);

    standby.take(1);
    assertThat(standby.texts()).containsExactly("3");
    assertThat(standby.deliveries.get(0).redelivered()).isFalse();
  }

  @Test
  void cursorRefusesAGroupWhosePendingEntriesItWouldSkip() {
    Transport transport = open();
    publish(transport, 0, 2);
    tap(transport).hold(2);

    assertThatThrownBy(() -> tap(open("mode=cursor"))).hasMessageContaining("2 pending entries");
  }

  @Test
  void cursorLeaseOfFormat1IsHonouredAndANewerOneIsRefused() {
    Transport transport = open("mode=cursor");
    publish(transport, 0, 3);
    String lease = topic + ":waybill:{" + topic + "}:reader:" + GROUP;
    redis.command(
        "HSET",
        lease,
        "format",
        "1",
        "token",
        "t",
        "consumer",
        "old",
        "deadline",
        "1",
        "batch",
        "2");

    assertThat(tap(transport).hold(3))
        .extracting(Delivery::redelivered)
        .containsExactly(true, true, false);

    redis.command("HSET", lease, "format", "2");
    assertThatThrownBy(() -> tap(transport)).hasMessageContaining("has format 2");
  }

  @Test
  void inspectionNamesSettingsThatPutMessagesAtRisk() {
    RedisBroker own = ownRedis(Map.of("maxmemory", "1gb", "maxmemory-policy", "allkeys-lru"));
    Transport transport = openAt(own.address(), "maxlen=5");
    publish(transport, 0, 1);
    own.command("EXPIRE", topic, "1000");

    assertThat(String.join("\n", transport.inspect(topic).risks()))
        .contains("Persistence is off", "allkeys-lru", "has an expiry", "maxlen=5");
  }

  @Test
  void inspectionOfASafeServerNamesNoRiskAndCreatesNothing() {
    RedisBroker own = ownRedis(Map.of("appendonly", "yes", "appendfsync", "always"));

    assertThat(openAt(own.address()).inspect(topic).risks()).isEmpty();
    assertThat(own.number("DBSIZE")).isZero();
  }

  private void assertRewind(Transport transport, RewindTarget target, int first, int gaps) {
    transport.rewind(topic, GROUP, target);
    assertThat(group(transport).lag()).hasValue(300 - first);
    Tap tap = tap(transport);
    assertThat(texts(tap.hold(300 - first))).isEqualTo(numbers(first, 300));
    assertThat(tap.gaps).hasSize(gaps);
    tap.receiver.close();
  }

  private String consumers() {
    return redis.list("XINFO", "CONSUMERS", topic, GROUP).toString();
  }
}
