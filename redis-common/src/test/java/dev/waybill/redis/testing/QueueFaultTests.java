package dev.waybill.redis.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.FaultProxy.Direction;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.PublishException.Outcome;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What every Redis adapter that acknowledges after handling must survive. */
public abstract class QueueFaultTests extends AdapterFixture {
  @Test
  void namesakeTakesADeadConsumersWorkFirstAndAtOnce() {
    Transport transport = open("lease=1h", "batch=5");
    publish(transport, 0, 10);
    Tap dead = tap(transport, member().as("worker"));
    List<Delivery> held = dead.hold(5);
    dead.receiver.acknowledge(held.subList(0, 2));
    eventually(
        () -> group(transport).lag().orElseThrow() + group(transport).pending().orElseThrow() == 8);

    Tap next = tap(transport, member().as("worker"));

    assertThat(next.take(8)).isEqualTo(numbers(2, 10));
    assertThat(next.deliveries.subList(0, 3)).allMatch(Delivery::redelivered);
    assertThat(next.deliveries.get(7).redelivered()).isFalse();
  }

  @Test
  void crashesCountOnlyAgainstTheMessageInHand() {
    Transport transport = open("lease=1h");
    publish(transport, 0, 3);
    tap(transport, member().as("worker")).hold(3);
    tap(transport, member().as("worker")).hold(1);
    tap(transport, member().as("worker")).hold(1);
    Tap last = tap(transport, member().as("worker"));

    last.take(3);

    boolean counts = transport.guarantees().has(Guarantee.DELIVERY_COUNT);
    assertThat(last.deliveries.stream().flatMapToInt(d -> d.deliveryCount().stream()))
        .isEqualTo(counts ? List.of(4, 2, 2) : List.of());
  }

  @Test
  void anotherMemberTakesASilentOnesWorkInOrderAndTheSilentOneIsTold() {
    Transport transport = open("lease=600ms");
    publish(transport, 0, 5);
    Tap frozen = tap(transport);
    List<Delivery> held = frozen.hold(5);
    Tap other = tap(transport);

    List<Delivery> taken = other.hold(5);

    assertThat(texts(taken).stream().distinct()).containsExactlyElementsOf(numbers(0, 5));
    assertThat(frozen.receiver.renew()).isEqualTo(held);
  }

  @Test
  void thawedConsumersLateAckRemovesNothingThatWasNotHandled() {
    Transport transport = open("lease=600ms");
    publish(transport, 0, 2);
    Tap frozen = tap(transport);
    List<Delivery> held = frozen.hold(2);
    Tap other = tap(transport);
    other.take(2);
    publish(transport, 2, 4);
    other.hold(2);

    frozen.receiver.acknowledge(held);
    frozen.receiver.close();
    other.receiver.close();

    Tap last = tap(transport);
    last.takeUntil(() -> last.texts().containsAll(numbers(2, 4)));
  }

  @Test
  void renewalKeepsWorkFromAnotherMemberPastTheLease() {
    Transport transport = open("lease=2s");
    publish(transport, 0, 3);
    Tap slow = tap(transport);
    slow.hold(3);
    Tap other = tap(transport);
    long until = System.nanoTime() + Duration.ofSeconds(3).toNanos();

    other.takeUntil(() -> !slow.receiver.renew().isEmpty() || System.nanoTime() - until > 0);

    assertThat(other.deliveries).isEmpty();
  }

  @Test
  void deliveryLostOnTheWireComesAgainInOrder() {
    FaultProxy proxy = proxy();
    Tap tap = tap(openAt(proxy.address(), "lease=1h"));
    CompletableFuture<Void> dropped =
        proxy.dropWhen(Direction.TO_CLIENT, "lost", Direction.TO_CLIENT);
    Transport direct = open();
    send(direct, "lost").join();
    tap.takeUntil(dropped::isDone);

    publish(direct, 0, 3);
    proxy.heal();

    assertThat(tap.take(4)).containsExactly("lost", "0", "1", "2");
  }

  @Test
  void ackLostOnTheWireIsMadeGoodWithoutADuplicate() {
    FaultProxy proxy = proxy();
    Transport direct = open();
    publish(direct, 0, 3);
    Tap tap = tap(openAt(proxy.address(), "lease=1h"));
    List<Delivery> held = tap.hold(3);
    proxy.drop(Direction.TO_SERVER);

    tap.receiver.acknowledge(held);
    proxy.heal();
    publish(direct, 3, 4);

    assertThat(tap.take(1)).containsExactly("3");
    tap.takeUntil(() -> isDrained(direct));
  }

  @Test
  void closeReportsAcksThatItCouldNotDeliver() {
    FaultProxy proxy = proxy();
    publish(open(), 0, 3);
    Tap tap = tap(openAt(proxy.address()));
    List<Delivery> held = tap.hold(3);
    proxy.close();

    tap.receiver.acknowledge(held);

    assertThatExceptionOfType(TransportException.class)
        .isThrownBy(tap.receiver::close)
        .withMessageContaining("3 messages");
  }

  @Test
  void nothingIsLostThroughRandomCutsAcksAndReleases() {
    FaultProxy proxy = proxy();
    Transport direct = open();
    publish(direct, 0, 400);
    Transport transport = openAt(proxy.address(), "batch=20", "lease=1h");
    Tap tap = tap(transport);
    Random random = new Random(7);
    Set<String> handled = new HashSet<>();
    List<Delivery> held = new ArrayList<>();

    eventually(
        () -> {
          tap.fetchOnce(false);
          held.addAll(tap.deliveries);
          held.removeAll(tap.revoked);
          tap.deliveries.clear();
          tap.revoked.clear();
          Collections.shuffle(held, random);
          List<Delivery> some = held.subList(0, random.nextInt(held.size() + 1));
          if (random.nextInt(8) == 0) {
            tap.receiver.release(some);
          } else {
            handled.addAll(texts(some));
            tap.receiver.acknowledge(some);
          }
          if (!some.isEmpty() && random.nextInt(40) == 0) {
            proxy.cut(Cut.RST);
          }
          some.clear();
          return isDrained(direct);
        });

    assertThat(handled).containsExactlyInAnyOrderElementsOf(numbers(0, 400));
  }

  @Test
  void consumersDrainAServerThatIsOutOfMemory() {
    RedisBroker own = ownRedis(Map.of("maxmemory-policy", "noeviction"));
    Transport transport = openAt(own.address(), "batch=10");
    publish(transport, 0, 50);
    own.command("CONFIG", "SET", "maxmemory", "1");

    PublishException failure = failureOf(send(transport, "refused"));
    Tap leaver = tap(transport);
    leaver.hold(10);
    leaver.receiver.close();
    Tap tap = tap(transport);

    assertThat(failure.outcome()).isEqualTo(Outcome.REJECTED);
    assertThat(failure).hasMessageContaining("out of memory");
    assertThat(tap.take(50)).isEqualTo(numbers(0, 50));
    tap.takeUntil(() -> isDrained(transport));
    assertThat(tap.errors).isEmpty();
  }

  @Test
  void evictionIsReportedAndTheConsumerCarriesOn() {
    RedisBroker own = ownRedis(Map.of("maxmemory-policy", "allkeys-lru"));
    Transport transport = openAt(own.address());
    Tap tap = tap(transport);
    publish(transport, 0, 3);
    tap.take(3);
    eventually(() -> isDrained(transport));

    own.command("CONFIG", "SET", "maxmemory", "1");
    eventually(() -> own.number("DBSIZE") == 0);
    own.command("CONFIG", "SET", "maxmemory", "0");
    publish(transport, 3, 6);

    assertThat(tap.take(3)).isEqualTo(numbers(3, 6));
    assertThat(tap.gaps).singleElement().matches(gap -> gap.reason().contains("evicted"));
  }

  @Test
  void restartWithoutDataIsReportedAndTheConsumerCarriesOn() {
    RedisBroker own = ownRedis(Map.of());
    Transport transport = openAt(own.address());
    Tap tap = tap(transport);
    publish(transport, 0, 3);
    List<Delivery> held = tap.hold(3);

    own.kill();
    own.restart();
    publish(openAt(own.address()), 3, 6);
    tap.receiver.acknowledge(held);

    assertThat(tap.take(3)).isEqualTo(numbers(3, 6));
    assertThat(tap.gaps).singleElement().matches(gap -> gap.reason().contains("restart"));
  }

  @Test
  void restartFromTheAppendOnlyFileLosesAndReportsNothing() {
    RedisBroker own = ownRedis(Map.of("appendonly", "yes", "appendfsync", "always"));
    Transport transport = openAt(own.address(), "batch=4", "lease=1h");
    publish(transport, 0, 10);
    Tap dead = tap(transport, member().as("worker"));
    dead.take(4);
    dead.hold(4);

    own.kill();
    own.restart();
    Tap next = tap(openAt(own.address()), member().as("worker"));

    assertThat(next.take(6)).isEqualTo(numbers(4, 10));
    assertThat(next.gaps).isEmpty();
  }

  @Test
  void failoverLosesNothingThatWaitConfirmed() {
    RedisSentinel servers =
        closeLater(
            LocalBrokers.forTests().securedBy(Security.password("secret")).redisSentinel(Map.of()));
    String authority = ":secret@" + servers.sentinel().address();
    String sentinel = "sentinel=" + RedisSentinel.MASTER_NAME;
    Transport patient = openAt(authority, sentinel, "wait=1", "wait-timeout=1m");
    Transport hasty = openAt(authority, sentinel, "wait=1", "wait-timeout=50ms");
    Tap tap = tap(patient);
    publish(patient, 0, 3);
    servers.stallReplication();

    PublishException failure = failureOf(send(hasty, "unreplicated"));
    servers.primary().kill();
    servers.awaitPromotion();

    assertThat(failure.outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(failure).hasMessageContaining("only 0 of 1 replicas");
    assertThat(failureOf(send(hasty, "alone")).outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(tap.take(4)).containsExactly("0", "1", "2", "alone");
  }

  @Test
  void commandThatAScriptMayNotRunIsNamedWithItsRemedy() {
    String user = "user-" + topic;
    redis.command("ACL", "SETUSER", user, "on", ">secret", "~*", "+@all", "-exists", "-llen");

    assertThatThrownBy(() -> tap(openAt(user + ":secret@" + redis.address())))
        .hasMessageContainingAll("command", "ACL SETUSER")
        .hasMessageNotContaining("user_script");
  }

  @Test
  void keyOfAnotherTypeIsNamedAndLeftAlone() {
    redis.command("SET", topic, "precious");
    Transport transport = open();

    PublishException failure = failureOf(send(transport, "0"));

    assertThat(failure.outcome()).isEqualTo(Outcome.REJECTED);
    assertThat(failure).hasMessageContainingAll(topic, "wrong type");
    assertThatThrownBy(() -> tap(transport)).hasMessageContainingAll(topic, "wrong type");
    assertThatThrownBy(() -> transport.inspect(topic)).hasMessageContainingAll(topic, "wrong type");
    assertThatThrownBy(() -> transport.delete(topic)).hasMessageContaining("wrong type");
    assertThat(redis.list("KEYS", topic + "*")).hasSize(1);
    assertThat(redis.command("GET", topic)).isEqualTo("precious");
  }

  @Test
  void deletingATopicLeavesNoKey() {
    Transport transport = open("batch=2");
    publish(transport, 0, 5);
    Tap leaver = tap(transport);
    leaver.hold(2);
    leaver.receiver.close();
    tap(transport).hold(1);

    transport.delete(topic);

    assertThat(redis.list("KEYS", "*" + topic + "*")).isEmpty();
  }

  @Test
  void largeMessagesAreFetchedAFewAtATime() {
    Transport transport = open();
    for (int i = 0; i < 80; i++) {
      transport.publisher(topic).publish(Message.of(new byte[256 * 1024])).join();
    }
    Tap tap = tap(transport);

    tap.take(1);

    assertThat(tap.take(1)).hasSizeLessThanOrEqualTo(8);
    redis.command("DEL", topic);
  }
}
