package dev.waybill.brokers.local;

import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.LogFolder;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Starts brokers as child processes that listen on loopback and keep their data in scratch folders.
 */
public final class LocalBrokers implements BrokerSource {
  private final LogFolder logs;
  private final Supplier<RedisProgram> redis;
  private final KafkaProgram kafka;
  private final Security security;
  private final boolean ownDisks;

  private LocalBrokers(
      LogFolder logs,
      Supplier<RedisProgram> redis,
      KafkaProgram kafka,
      Security security,
      boolean ownDisks) {
    this.logs = logs;
    this.redis = redis;
    this.kafka = kafka;
    this.security = security;
    this.ownDisks = ownDisks;
  }

  /** Keeps the brokers' logs in a folder, which is made when the first one starts. */
  public static LocalBrokers loggingTo(Path folder) {
    return new LocalBrokers(
        new LogFolder(folder),
        RedisProgram::onPath,
        KafkaProgram.QUICK_START,
        Security.NONE,
        false);
  }

  /** Keeps the brokers' logs in {@code target/broker-logs}. */
  public static LocalBrokers forTests() {
    return loggingTo(Path.of("target", "broker-logs"));
  }

  /**
   * Uses this program, not the redis-server or valkey-server on PATH.
   *
   * @throws BrokerException if it is not a Redis 7.0 or newer
   */
  public LocalBrokers withRedisServer(Path program) {
    RedisProgram checked = RedisProgram.at(program);
    return new LocalBrokers(logs, () -> checked, kafka, security, ownDisks);
  }

  /**
   * Gives Kafka's JVM its optimising compiler: it starts more slowly, and is fit to be measured.
   */
  public LocalBrokers atFullSpeed() {
    return new LocalBrokers(logs, redis, KafkaProgram.FULL_SPEED, security, ownDisks);
  }

  public LocalBrokers securedBy(Security demands) {
    return new LocalBrokers(logs, redis, kafka, demands, ownDisks);
  }

  @Override
  public LocalBrokers onOwnDisks() {
    return new LocalBrokers(logs, redis, kafka, security, true);
  }

  @Override
  public RedisBroker redis(Map<String, String> overrides) {
    return startRedis(overrides, RedisLaunch::single);
  }

  @Override
  public RedisSentinel redisSentinel(Map<String, String> overrides) {
    return startRedis(overrides, RedisLaunch::underSentinel);
  }

  @Override
  public RedisCluster redisCluster(Map<String, String> overrides) {
    return startRedis(overrides, RedisLaunch::cluster);
  }

  @Override
  public KafkaBroker kafka(Map<String, String> overrides) {
    return startKafka(overrides, KafkaLaunch::single);
  }

  @Override
  public KafkaCluster kafkaCluster(Map<String, String> overrides) {
    return startKafka(overrides, KafkaLaunch::cluster);
  }

  private <T> T startRedis(Map<String, String> overrides, Function<RedisLaunch, T> shape) {
    return new Startup(logs, ownDisks)
        .run(startup -> shape.apply(new RedisLaunch(startup, redis.get(), security, overrides)));
  }

  private <T> T startKafka(Map<String, String> overrides, Function<KafkaLaunch, T> shape) {
    return new Startup(logs, ownDisks)
        .run(startup -> shape.apply(new KafkaLaunch(startup, kafka, security, overrides)));
  }
}
