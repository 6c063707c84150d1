package dev.waybill.brokers.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExternalBrokersTest {
  private static final String PASSWORD = "s3cret";
  private static final LocalBrokers LOCAL = LocalBrokers.forTests();

  @AutoClose
  private static final RedisBroker theirs =
      LOCAL
          .securedBy(Security.user("app", PASSWORD).withTls())
          .redis(
              Map.of(
                  "appendonly",
                  "yes",
                  "maxmemory",
                  "64mb",
                  "maxmemory-policy",
                  "allkeys-lru",
                  "client-output-buffer-limit",
                  "pubsub 1mb 0 0",
                  "min-replicas-to-write",
                  "2"));

  private final BrokerSource source =
      new ExternalBrokers(LOCAL, () -> connect(theirs.access()), null);

  @Test
  void everyWayToHarmItIsRefused() {
    Map<String, String> before = theirs.config();
    try (RedisBroker redis = source.redis()) {
      assertThat(redis.version()).isEqualTo(theirs.version());
      assertThat(
              List.<Runnable>of(
                  redis::kill,
                  redis::restart,
                  redis::freeze,
                  redis::cutPower,
                  () -> redis.command("config", "set", "maxmemory", "1"),
                  () -> redis.command("FLUSHALL"),
                  () -> redis.command("CLIENT", "KILL", "TYPE", "normal"),
                  () -> source.redis(Map.of("maxmemory", "1")),
                  () -> source.redisSentinel(Map.of()),
                  () -> source.onOwnDisks().redis()))
          .allSatisfy(
              harm -> assertThatThrownBy(harm::run).isInstanceOf(UnavailableException.class));
    }

    assertThat(theirs.config()).isEqualTo(before);
  }

  @Test
  void loginThatMayNotAskForInfoStillGetsIn() {
    theirs.command("ACL", "SETUSER", "modest", "on", ">" + PASSWORD, "~*", "+@all", "-@dangerous");

    try (RedisBroker redis =
        connect(new RedisAccess("modest", PASSWORD, 0, true, Security.ca(), null))) {
      assertThat(redis.version()).isEqualTo("unknown");
    }
  }

  @Test
  void wrongPasswordIsNamedButNotShown() {
    RedisAccess wrong = new RedisAccess("app", "mistyped", 0, true, Security.ca(), null);

    assertThatThrownBy(() -> connect(wrong))
        .isInstanceOf(BrokerException.class)
        .hasMessageContaining("WRONGPASS")
        .hasMessageNotContaining("mistyped");
  }

  @Test
  void certificateMustBeTrustedAndNameTheHost() {
    assertThatThrownBy(() -> connect(new RedisAccess("app", PASSWORD, 0, true, null, null)))
        .hasMessageContaining("certification path");
    assertThatThrownBy(
            () ->
                connect(new RedisAccess("app", PASSWORD, 0, true, Security.ca(), "other.invalid")))
        .hasMessageContaining("other.invalid");
  }

  @Test
  void throwawayRedisTakesTheLiveSettings() {
    try (RedisBroker live = source.redis()) {
      LiveSettings settings = LiveSettings.of(live);

      try (RedisBroker alike = LOCAL.redis(settings.single())) {
        assertThat(alike.config())
            .containsAllEntriesOf(settings.single())
            .containsEntry("maxmemory-policy", "allkeys-lru");
        assertThat(alike.config().get("client-output-buffer-limit")).endsWith("pubsub 1048576 0 0");
        assertThat(alike.command("SET", "writable", "yes")).isEqualTo("OK");
      }
      assertThat(settings.replication()).containsEntry("min-replicas-to-write", "1");
    }
  }

  @Test
  void throwawayKafkaTakesTheLiveSettings() {
    try (KafkaBroker kafka =
            LOCAL
                .securedBy(Security.user("app", PASSWORD))
                .kafka(Map.of("log.retention.ms", "5000", "default.replication.factor", "5"));
        KafkaBroker live = ExternalBrokers.connect(kafka.address(), kafka.clientProperties())) {
      LiveSettings settings = LiveSettings.of(live);

      try (KafkaBroker alike = LOCAL.kafka(settings.single())) {
        assertThat(alike.config())
            .containsEntry("log.retention.ms", "5000")
            .containsEntry("default.replication.factor", "1");
      }
      assertThat(settings.replication()).containsEntry("default.replication.factor", "3");
      assertThat(live.version()).isEqualTo("4.0 or newer");
      assertThatThrownBy(live::openProxy).isInstanceOf(UnavailableException.class);
    }
  }

  @Test
  void kafkaLoginThatMayNotDescribeSettingsStillGetsItsTopic() {
    // The broker reaches its controller with no login.
    Map<String, String> withAcls =
        Map.of(
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users", "User:ANONYMOUS",
            "allow.everyone.if.no.acl.found", "true");
    try (KafkaBroker kafka = LOCAL.securedBy(Security.user("app", PASSWORD)).kafka(withAcls);
        KafkaBroker live = ExternalBrokers.connect(kafka.address(), kafka.clientProperties())) {
      kafka.answer(
          kafka
              .admin()
              .createAcls(
                  List.of(
                      allowed(ResourceType.TOPIC, "orders", AclOperation.CREATE),
                      allowed(ResourceType.TOPIC, "orders", AclOperation.DESCRIBE),
                      allowed(ResourceType.CLUSTER, "kafka-cluster", AclOperation.DESCRIBE)))
              .all());
      await().atMost(Duration.ofMinutes(1)).until(() -> live.version().equals("unknown"));

      live.createTopic("orders", 2, Map.of());

      assertThat(live.answer(live.admin().listTopics().names())).containsExactly("orders");
    }
  }

  private static AclBinding allowed(ResourceType type, String name, AclOperation operation) {
    return new AclBinding(
        new ResourcePattern(type, name, PatternType.LITERAL),
        new AccessControlEntry("User:app", "*", operation, AclPermissionType.ALLOW));
  }

  private static RedisBroker connect(RedisAccess access) {
    return ExternalBrokers.connect(theirs.address(), access);
  }
}
