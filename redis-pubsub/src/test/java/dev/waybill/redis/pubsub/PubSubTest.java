package dev.waybill.redis.pubsub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.redis.testing.AdapterFixture;
import dev.waybill.redis.testing.Tap;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PubSubTest extends AdapterFixture {
  @Override
  protected String url(String authority) {
    return "redis-pubsub://" + authority;
  }

  @ParameterizedTest
  @ValueSource(strings = {"sharded=false", "sharded=true"})
  void receiptCountsSubscribersUntilTheyUnsubscribe(String sharding) {
    Transport transport = open(sharding);
    Tap one = tap(transport);
    tap(transport);

    assertThat(send(transport, "0").join().receivers()).hasValue(2);
    assertThat(transport.inspect(topic).subscribers()).hasValue(2);
    assertThat(texts(one.receiver.drain())).containsExactly("0");
    assertThat(send(transport, "1").join().receivers()).hasValue(1);
  }

  @Test
  void oneSubscriberHearsSeveralChannels() {
    Transport transport = open();
    Tap tap = tap(transport, Subscription.broadcast(topic, topic + "-ü"));

    redis.command("PUBLISH", topic + "-ü", "second");
    redis.command("PUBLISH", topic, "first");

    assertThat(tap.take(2)).containsExactly("second", "first");
    assertThat(tap.deliveries).extracting(Delivery::topic).containsExactly(topic + "-ü", topic);
  }

  @Test
  void patternNamesTheChannelThatMatched() {
    Tap tap = tap(open(), Subscription.pattern(topic + ".*"));

    redis.command("PUBLISH", topic, "unmatched");
    redis.command("PUBLISH", topic + ".eu", "matched");

    assertThat(tap.take(1)).containsExactly("matched");
    assertThat(tap.deliveries.get(0).topic()).isEqualTo(topic + ".eu");
  }

  @Test
  void shardedPatternIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tap(open("sharded=true"), Subscription.pattern("a*")))
        .withMessageContaining("leave out sharded=true");
  }

  @Test
  void refusedSubscriptionFailsAtOnce() {
    redis.command("ACL", "SETUSER", "deaf", "on", ">secret", "resetchannels", "+@all");

    assertThatExceptionOfType(TransportException.class)
        .isThrownBy(() -> tap(openAt("deaf:secret@" + redis.address())))
        .withMessageContaining("NOPERM");
  }

  @Test
  void otherSubscribersGetTheBareValue() {
    Tap raw = tap(open("envelope=none"));

    send(open(), "plain").join();
    open("envelope=none").publisher(topic).publish(Message.of("key", "keyed")).join();

    assertThat(raw.take(2)).containsExactly("plain", "keyed");
  }

  @Test
  void reconnectIsReportedAsAGapAfterWhatCameBefore() {
    FaultProxy proxy = proxy();
    Transport direct = open();
    Tap tap = tap(openAt(proxy.address()));
    publish(direct, 0, 1);
    tap.take(1);

    proxy.cut(Cut.FIN);
    Gap gap = tap.awaitGap();
    publish(direct, 1, 2);

    assertThat(gap.topic()).isEqualTo(topic);
    assertThat(tap.take(1)).containsExactly("1");
  }

  @Test
  void cutThatIsNoticedOnlyWhileStoppingIsReported() {
    FaultProxy proxy = proxy();
    Tap tap = tap(openAt(proxy.address()));
    proxy.cut(Cut.RST);

    proxy.silenceAll();

    tap.receiver.drain();

    tap.fetchOnce(false);
    tap.fetchOnce(false);
    assertThat(tap.gaps).isNotEmpty();
  }

  @Test
  void brokenShardIsSubscribedAgainWhileAnotherIsBusy() {
    RedisCluster cluster = closeLater(LocalBrokers.forTests().redisCluster(Map.of()));
    Transport transport = openAt(cluster.address(), "cluster=true", "sharded=true", "batch=1");
    Tap tap = tap(transport, Subscription.broadcast("a", "b"));
    assertThat(cluster.ownerOf("a")).isNotSameAs(cluster.ownerOf("b"));
    Message message = Message.of(new byte[1]);
    Stream.generate(() -> transport.publisher("a").publish(message))
        .limit(15_000)
        .toList()
        .forEach(CompletableFuture::join);

    cluster.ownerOf("b").command("CLIENT", "KILL", "TYPE", "pubsub");

    assertThat(tap.awaitGap().topic()).isEqualTo("b");
    assertThat(tap.deliveries)
        .as("the busy channel's messages before the gap")
        .hasSizeLessThan(15_000);
    assertThat(
            openAt(cluster.address(), "cluster=true")
                .publisher("a")
                .publish(message)
                .join()
                .receivers())
        .as("a count that only one node could give")
        .isEmpty();
  }

  @Test
  void stalledSubscriberFillsRedisBufferAndHoldsUpNoOther() {
    // Small ones, since Valkey 9 does not count large messages against the limit.
    int perMebibyte = 512;
    RedisBroker own = ownRedis(Map.of());
    Transport transport = openAt(own.address());
    Tap stalled = tap(transport);
    Tap lively = tap(transport);
    Message message = Message.of(new byte[1024 * 1024 / perMebibyte]);
    Publisher publisher = transport.publisher(topic);

    int published = 0;
    for (long receivers = 2; receivers == 2; published++) {
      assertThat(published).as("MiB published with no disconnection").isLessThan(200);
      List<CompletableFuture<Receipt>> sent =
          Stream.generate(() -> publisher.publish(message)).limit(perMebibyte).toList();
      receivers = sent.get(perMebibyte - 1).join().receivers().orElseThrow();
      lively.take(perMebibyte);
      lively.deliveries.clear();
    }

    stalled.awaitGap();
    assertThat(stalled.deliveries).hasSizeLessThanOrEqualTo((published - 25) * perMebibyte);
    assertThat(lively.gaps).isEmpty();
  }

  @Test
  void stallLongerThanTheTimeoutIsNotTakenForASilentLink() {
    Transport transport = open("timeout=1s");
    Tap tap = tap(transport);
    tap.fetchOnce(true);
    for (int i = 0; i < 12; i++) {
      transport.publisher(topic).publish(Message.of(new byte[1024 * 1024])).join();
    }

    await()
        .atMost(Duration.ofSeconds(50))
        .during(Duration.ofMillis(1500))
        .until(() -> redis.list("PUBSUB", "NUMSUB", topic).get(1).equals(1L));

    assertThat(tap.take(12)).hasSize(12);
    assertThat(tap.gaps).isEmpty();
  }

  @Test
  void inspectionNamesTheBufferLimit() {
    assertThat(open().inspect(topic).risks())
        .anyMatch(risk -> risk.contains("32MiB behind"))
        .anyMatch(risk -> risk.contains("8MiB behind for 60s"));
  }

  @Test
  void serverThatCannotSaveStillServesSubscribers() throws IOException {
    RedisBroker own = ownRedis(Map.of("save", "3600 1", "stop-writes-on-bgsave-error", "yes"));
    Map<String, String> config = own.config();
    Files.createDirectory(Path.of(config.get("dir"), config.get("dbfilename")));
    own.command("BGSAVE");
    eventually(() -> own.info().get("rdb_last_bgsave_status").equals("err"));
    Transport transport = openAt(own.address());

    Tap tap = tap(transport);
    long refused = refusals(own, "MISCONF");
    tap.takeUntil(() -> refusals(own, "MISCONF") >= refused + 2);
    publish(transport, 0, 1);

    assertThat(tap.take(1)).containsExactly("0");
    assertThat(tap.errors).isEmpty();
    assertThat(tap.gaps).isEmpty();
  }

  private static long refusals(RedisBroker server, String code) {
    String stat = server.fields("INFO", "errorstats").get("errorstat_" + code);
    return Long.parseLong(stat.substring("count=".length()));
  }
}
