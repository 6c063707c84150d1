package dev.waybill.brokers.external;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out the user's own Redis, Kafka or both, and leaves the rest to another source. */
public final class ExternalBrokers implements BrokerSource {
  private final BrokerSource others;
  private final @Nullable Supplier<RedisBroker> redis;
  private final @Nullable Supplier<KafkaBroker> kafka;

  /**
   * A null supplier leaves that product to {@code others}. See {@link #connect(Address,
   * RedisAccess)} for the rest.
   */
  public ExternalBrokers(
      BrokerSource others,
      @Nullable Supplier<RedisBroker> redis,
      @Nullable Supplier<KafkaBroker> kafka) {
    this.others = others;
    this.redis = redis;
    this.kafka = kafka;
  }

  /** Reaches a Redis of the user's, or throws a {@code BrokerException} with the cause. */
  public static RedisBroker connect(Address address, RedisAccess access) {
    return reached(new RedisBroker(address, access, new ExternalServer()));
  }

  /**
   * Reaches a Kafka of the user's with these client properties, or throws a {@code BrokerException}
   * with the cause.
   */
  public static KafkaBroker connect(Address address, Map<String, String> clientProperties) {
    return reached(new KafkaBroker(address, clientProperties, List.of(), new ExternalServer()));
  }

  @Override
  public RedisBroker redis(Map<String, String> overrides) {
    return redis == null ? others.redis(overrides) : unchanged(redis, overrides);
  }

  @Override
  public KafkaBroker kafka(Map<String, String> overrides) {
    return kafka == null ? others.kafka(overrides) : unchanged(kafka, overrides);
  }

  @Override
  public RedisSentinel redisSentinel(Map<String, String> overrides) {
    return othersUnless(redis).redisSentinel(overrides);
  }

  @Override
  public RedisCluster redisCluster(Map<String, String> overrides) {
    return othersUnless(redis).redisCluster(overrides);
  }

  @Override
  public KafkaCluster kafkaCluster(Map<String, String> overrides) {
    return othersUnless(kafka).kafkaCluster(overrides);
  }

  @Override
  public BrokerSource onOwnDisks() {
    return new ExternalBrokers(
        others.onOwnDisks(),
        redis == null ? null : ExternalBrokers::refusePowerCut,
        kafka == null ? null : ExternalBrokers::refusePowerCut);
  }

  private BrokerSource othersUnless(@Nullable Supplier<? extends Broker> external) {
    if (external != null) {
      throw ExternalServer.refusal("add nodes to");
    }
    return others;
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
  private static <B extends Broker> B refusePowerCut() {
    throw ExternalServer.refusal("switch off");
  }

  private static <B extends Broker> B unchanged(
      Supplier<B> external, Map<String, String> overrides) {
    if (!overrides.isEmpty()) {
      throw ExternalServer.refusal(
          "change " + String.join(", ", new TreeMap<>(overrides).keySet()) + " on");
    }
    return external.get();
  }

  private static <B extends Broker> B reached(B broker) {
    broker.awaitStarted();
    return broker;
  }
}
