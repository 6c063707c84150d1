package dev.waybill.migration;

import static dev.waybill.migration.Workload.PATIENCE;
import static dev.waybill.migration.Workload.follow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.migration.copy.Progress;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SecuredMigrationTest {
  private static final LocalBrokers SECURED =
      LocalBrokers.forTests().securedBy(Security.user("app", "hunter2").withTls());

  @Test
  void copyGoesFromTlsRedisToSaslSslKafkaAndOutlivesItsRestart() {
    try (RedisBroker redis = SECURED.redis(Map.of());
        KafkaBroker kafka = SECURED.kafka(Map.of());
        Migration migration =
            Migration.of(url("redis-streams", redis), url("kafka", kafka), "orders")
                .partitions(2)
                .build();
        Transport source = Transports.open(url("redis-streams", redis))) {
      Publisher publisher = source.publisher("orders");
      publisher.publish(Message.of("k", "first")).join();
      assertThat(migration.plan().toString()).contains("\"$FROM\"").doesNotContain("hunter2");
      CompletableFuture<Progress> following = follow(migration);
      await().atMost(PATIENCE).until(() -> migration.status().copied() == 1);

      IntStream.range(0, 5000)
          .forEach(n -> publisher.publish(Message.of("k" + n % 7, "before " + n)).isDone());
      kafka.kill();
      IntStream.range(0, 5000)
          .forEach(n -> publisher.publish(Message.of("k" + n % 7, "during " + n)).isDone());
      publisher.flush();
      kafka.restart();

      assertThat(migration.verify(PATIENCE))
          .extracting(Verification::ok, Verification::matched)
          .containsExactly(true, 10_001L);
      migration.stop();
      assertThat(following.join().copied()).isEqualTo(10_001);
    }
  }

  private static String url(String scheme, Broker broker) {
    return scheme
        + "://app:hunter2@"
        + broker.address()
        + "?timeout=20s&tls=true&ca="
        + Security.ca();
  }
}
