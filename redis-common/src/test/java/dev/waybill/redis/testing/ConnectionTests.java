package dev.waybill.redis.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.PublishException.Outcome;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every Redis adapter must do about its connections. */
public abstract class ConnectionTests extends AdapterFixture {
  @Test
  void worksOverTlsAsAUserConfinedToItsTopic() {
    RedisBroker secured =
        closeLater(
            LocalBrokers.forTests().securedBy(Security.user("admin", "secret").withTls()).redis());
    secured.command(
        "ACL",
        "SETUSER",
        "app",
        "on",
        ">p@ss/word",
        "~orders*",
        "&orders*",
        "+@all",
        "-@dangerous");
    Transport transport =
        openAt("app:p%40ss%2Fword@" + secured.address() + "/3", "tls=true", "ca=" + Security.ca());
    Tap tap = tap(transport);

    publish(transport, 0, 3);

    assertThat(tap.take(3)).isEqualTo(numbers(0, 3));
    assertThat(transport.inspect(topic).risks()).anyMatch(risk -> risk.contains("not checked"));
    tap.receiver.close();
    assertThat(tap.errors).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Cut.class)
  void publishWhoseReplyIsLostIsUnknownAndNotSentAgain(Cut how) {
    FaultProxy proxy = proxy();
    Transport transport = openAt(proxy.address());
    Tap tap = tap(open());
    CompletableFuture<Void> dropped = proxy.dropReplyTo("doubtful");

    CompletableFuture<Receipt> publish = send(transport, "doubtful");
    dropped.join();
    proxy.heal(how);

    assertThat(failureOf(publish).outcome()).isEqualTo(Outcome.UNKNOWN);
    send(transport, "next").join();
    assertThat(tap.take(2)).containsExactly("doubtful", "next");
  }

  @Test
  void confirmedPublishesKeepTheirOrderAcrossCuts() {
    FaultProxy proxy = proxy();
    Transport transport = openAt(proxy.address(), "window=200");
    Tap tap = tap(open());
    List<CompletableFuture<Receipt>> sent = new ArrayList<>();

    for (int i = 0; i < 2000; i++) {
      sent.add(send(transport, Integer.toString(i)));
      if (i % 400 == 399) {
        proxy.cut(i % 800 == 399 ? Cut.FIN : Cut.RST);
      }
    }
    eventually(() -> send(transport, "end").handle((receipt, failure) -> failure == null).join());
    tap.takeUntil(() -> tap.texts().contains("end"));

    List<String> confirmed =
        numbers(0, 2000).stream()
            .filter(n -> !sent.get(Integer.parseInt(n)).isCompletedExceptionally())
            .toList();
    assertThat(confirmed).isNotEmpty();
    assertThat(tap.texts().stream().filter(Set.copyOf(confirmed)::contains)).isEqualTo(confirmed);
  }

  @Test
  void consumerNoticesASilentLinkAndResumes() {
    FaultProxy proxy = proxy();
    // First, so that loading Lettuce does not count against the short timeout.
    Transport direct = open();
    Tap tap = tap(openAt(proxy.address(), "timeout=1s"));

    proxy.silenceExisting();
    tap.takeUntil(() -> !tap.errors.isEmpty());

    assertThat(tap.errors.get(0)).hasMessageContaining("did not answer within 1s");
    tap.takeUntil(() -> send(direct, "again").join() != null && tap.texts().contains("again"));
  }

  @Test
  void publishToADeadServerIsRejectedAndTheNextFindsItAgain() {
    RedisBroker own = ownRedis(Map.of());
    publish(openAt(own.address()), 0, 1);
    Transport transport = openAt(own.address(), "timeout=1s");
    own.kill();

    PublishException failure = failureOf(send(transport, "0"));
    own.restart();

    assertThat(failure.outcome()).isEqualTo(Outcome.REJECTED);
    assertThat(failure).hasMessageContaining(own.address().toString());
    assertThat(publish(transport, 1, 2)).hasSize(1);
  }

  @Test
  void closeLeavesNoConnection() {
    RedisBroker own = ownRedis(Map.of());

    for (int i = 0; i < 20; i++) {
      try (Transport transport = openAt(own.address())) {
        Tap tap = tap(transport);
        publish(transport, 0, 1);
        tap.take(1);
        assertThat(clients(own)).isPositive();
      }
    }

    eventually(() -> clients(own) == 0);
  }

  @Test
  void followsItsTopicToAnotherNodeOfACluster() {
    RedisCluster cluster = closeLater(LocalBrokers.forTests().redisCluster(Map.of()));
    Transport transport = openAt(cluster.address(), "cluster=true");
    for (String name : List.of("a", "b", "c", "{tag}d", "e{}f", "g}", "zürich")) {
      boolean shared = transport.guarantees().has(Guarantee.SHARED);
      Tap each =
          tap(transport, shared ? Subscription.shared(name, GROUP) : Subscription.broadcast(name));
      transport.publisher(name).publish(Message.of("key", name)).join();
      assertThat(each.take(1)).containsExactly(name);
      assertThat(each.errors).isEmpty();
    }
    Tap tap = tap(transport);
    publish(transport, 0, 3);
    tap.take(3);

    moveSlot(cluster);

    tap.takeUntil(
        () ->
            send(transport, "moved").handle((r, f) -> true).join()
                && tap.texts().contains("moved"));
  }

  private void moveSlot(RedisCluster cluster) {
    RedisBroker from = cluster.ownerOf(topic);
    RedisBroker to =
        cluster.brokers().stream().filter(node -> node != from).findFirst().orElseThrow();
    String slot = Long.toString(from.number("CLUSTER", "KEYSLOT", topic));
    String target = (String) to.command("CLUSTER", "MYID");
    to.command("CLUSTER", "SETSLOT", slot, "IMPORTING", (String) from.command("CLUSTER", "MYID"));
    from.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target);
    String port = Integer.toString(to.address().port());
    for (Object key : from.list("CLUSTER", "GETKEYSINSLOT", slot, "100")) {
      from.command("MIGRATE", to.address().host(), port, (String) key, "0", "20000");
    }
    to.command("CLUSTER", "SETSLOT", slot, "NODE", target);
    cluster.brokers().forEach(node -> node.command("CLUSTER", "SETSLOT", slot, "NODE", target));
  }

  private static long clients(RedisBroker server) {
    return ((String) server.command("CLIENT", "LIST"))
        .lines()
        .filter(c -> c.contains("name=waybill "))
        .count();
  }
}
