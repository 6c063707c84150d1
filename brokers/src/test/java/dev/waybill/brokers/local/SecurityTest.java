package dev.waybill.brokers.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.Records;
import dev.waybill.brokers.RedisBroker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecurityTest {
  private static final String PASSWORD = "p@ss \"word\\/é";

  @Test
  void redisKeepsItsPasswordOutOfItsConfigAndLog() {
    try (RedisBroker redis =
        LocalBrokers.forTests().securedBy(Security.password(PASSWORD)).redis()) {
      assertThat(redis.command("CONFIG", "GET", "requirepass"))
          .isEqualTo(List.of("requirepass", PASSWORD));
      assertThat(redis.config() + redis.logText() + redis.access()).doesNotContain("p@ss");
    }
  }

  @Test
  void aclUserReplacesTheDefaultUser() {
    try (RedisBroker redis =
        LocalBrokers.forTests()
            .securedBy(Security.user("app", PASSWORD).withTlsForWrongHost())
            .redis()) {
      assertThat(redis.command("ACL", "WHOAMI")).isEqualTo("app");
      assertThat(redis.list("ACL", "LIST").toString()).contains("user default off");
    }
  }

  @Test
  void kafkaTakesSaslOverTlsAlsoThroughAProxy() throws Exception {
    try (KafkaBroker kafka =
        LocalBrokers.forTests().securedBy(Security.user("app", PASSWORD).withTls()).kafka()) {
      kafka.createTopic("orders", 1, Map.of());
      Map<String, String> client = new HashMap<>(kafka.clientProperties());
      client.put("bootstrap.servers", kafka.openProxy().address().toString());
      Records.write(client, "orders", "a");
      assertThat(Records.readUntil("a", client, "orders")).containsExactly("a");

      client.compute("sasl.jaas.config", (name, login) -> login.replace("p@ss", "wrong"));
      assertThatThrownBy(() -> Records.write(client, "orders", "b"))
          .hasMessageContaining("Authentication failed");
      assertThat(kafka.config() + kafka.logText()).doesNotContain("p@ss");
    }
  }
}
