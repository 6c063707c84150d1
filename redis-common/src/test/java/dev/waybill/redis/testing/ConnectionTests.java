package dev.waybill.redis.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.brokers.process.Port;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Request;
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

  @Test
  void followsItsTopicToTheReplicaThatReplacesADeadPrimary() {
    Port bus = closeLater(Port.reserve());
    RedisBroker replica =
        ownRedis(Map.of("cluster-enabled", "yes", "cluster-port", Integer.toString(bus.number())));
    RedisCluster cluster =
        closeLater(LocalBrokers.forTests().redisCluster(Map.of("repl-diskless-sync-delay", "0")));
    RedisBroker primary = cluster.ownerOf(topic);
    // The URL names only the node that will die, and is opened before the replica is known.
    Transport transport = openAt(primary.address(), "cluster=true");
    Tap tap = tap(transport);
    publish(transport, 0, 3);
    tap.take(3);
    replicate(cluster, primary, replica);

    primary.kill();
    replica.command("CLUSTER", "FAILOVER", "TAKEOVER");

    tap.takeUntil(
        () ->
            send(transport, "after").handle((r, f) -> true).join()
                && tap.texts().contains("after"));
    assertThat(tap.errors).isNotEmpty();
  }

  @Test
  void blockedCallbackOnAPublishHoldsUpNoConsumer() {
    Transport transport = open();
    Tap tap = tap(transport);
    Thread publishing = Thread.currentThread();
    CompletableFuture<Void> blocked = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    closeLater(() -> released.complete(null));
    Runnable callback =
        () -> {
          // One that is added to a finished future runs on the caller's thread.
          if (Thread.currentThread() != publishing) {
            blocked.complete(null);
            released.join();
          }
        };
    eventually(() -> send(transport, "blocking").thenRun(callback) != null && blocked.isDone());

    send(open(), "other").join();

    tap.takeUntil(() -> tap.texts().contains("other"));
    tap.receiver.close();
    assertThat(tap.errors).isEmpty();
  }

  @Test
  void busyServerRejectsPublishesAndTheConsumerCarriesOn() {
    RedisBroker own = ownRedis(Map.of("busy-reply-threshold", "10"));
    Transport transport = openAt(own.address());
    Tap tap = tap(transport);
    publish(transport, 0, 1);
    tap.take(1);
    RedisServer other = closeLater(RedisServer.open("redis://" + own.address()));
    Link looping = other.connect("").join();
    var unused = looping.send(Request.of("EVAL", "while true do end", 0));
    eventually(() -> other.send("", Request.of("PING")).join().refused(0, "BUSY"));

    PublishException failure = failureOf(send(transport, "refused"));
    tap.fetchOnce(true);
    other.call("", "SCRIPT", "KILL");
    eventually(() -> other.send("", Request.of("PING")).join().succeeded(0));
    publish(transport, 1, 2);

    assertThat(failure.outcome()).isEqualTo(Outcome.REJECTED);
    assertThat(failure).hasMessageContaining("BUSY");
    tap.takeUntil(() -> tap.texts().contains("1"));
    assertThat(tap.texts()).doesNotContain("refused");
    assertThat(tap.gaps).isEmpty();
  }

  @Test
  void messageBeyondTheServersLimitFailsAndLaterOnesPass() {
    RedisBroker own = ownRedis(Map.of("proto-max-bulk-len", "1mb"));
    Transport transport = openAt(own.address());
    Tap tap = tap(transport);

    failureOf(transport.publisher(topic).publish(Message.of(new byte[2 * 1024 * 1024])));
    eventually(() -> send(transport, "small").handle((receipt, failure) -> failure == null).join());

    assertThat(tap.take(1)).startsWith("small");
  }

  private static void replicate(RedisCluster cluster, RedisBroker primary, RedisBroker replica) {
    String primaryId = (String) primary.command("CLUSTER", "MYID");
    String replicaId = (String) replica.command("CLUSTER", "MYID");
    for (RedisBroker node : cluster.brokers()) {
      String port = Integer.toString(node.address().port());
      replica.command(
          "CLUSTER", "MEET", node.address().host(), port, node.config().get("cluster-port"));
    }
    eventually(() -> knows(replica, primaryId));
    replica.command("CLUSTER", "REPLICATE", primaryId);
    eventually(() -> "up".equals(replica.info().get("master_link_status")));
    eventually(() -> cluster.brokers().stream().allMatch(node -> knows(node, replicaId)));
  }

  private static boolean knows(RedisBroker node, String id) {
    return ((String) node.command("CLUSTER", "NODES")).lines().anyMatch(row -> row.startsWith(id));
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
