package dev.waybill.brokers.local;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.LogFolder;
import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.ServerConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Starts brokers as child processes that listen on loopback and keep their data in scratch folders.
 */
public final class LocalBrokers implements BrokerSource {
  private final LogFolder logs;
  private final KafkaProgram kafka;
  private @Nullable RedisProgram redis;

  private LocalBrokers(LogFolder logs, @Nullable RedisProgram redis, KafkaProgram kafka) {
    this.logs = logs;
    this.redis = redis;
    this.kafka = kafka;
  }

  /** Keeps the brokers' logs in a folder, which is made when the first one starts. */
  public static LocalBrokers loggingTo(Path folder) {
    return new LocalBrokers(new LogFolder(folder), null, KafkaProgram.QUICK_START);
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
    return new LocalBrokers(logs, RedisProgram.at(program), kafka);
  }

  /**
   * Gives Kafka's JVM its optimising compiler: it starts more slowly, and is fit to be measured.
   */
  public synchronized LocalBrokers atFullSpeed() {
    return new LocalBrokers(logs, redis, KafkaProgram.FULL_SPEED);
  }

  @Override
  public RedisBroker redis(Map<String, String> overrides) {
    RedisProgram program = redisProgram();
    ProcessServer server = new ProcessServer("redis", logs);
    Address address = server.newAddress();
    Map<String, String> place =
        Map.of(
            "bind",
            address.host(),
            "port",
            Integer.toString(address.port()),
            "dir",
            ServerConfig.quoted(server.scratch().path().toString()));
    server.launch(
        program.command(
            server.scratch().write("redis.conf", ServerConfig.redis(List.of(place, overrides)))));
    RedisBroker broker = new RedisBroker(address, RedisAccess.OPEN, server);
    broker.awaitStarted();
    return broker;
  }

  @Override
  public KafkaBroker kafka(Map<String, String> overrides) {
    ProcessServer server = new ProcessServer("kafka", logs);
    Address address = server.newAddress();
    Address controller = server.newAddress();
    Map<String, String> place =
        Map.of(
            "node.id",
            "1",
            "process.roles",
            "broker,controller",
            "controller.quorum.voters",
            "1@" + controller,
            "controller.listener.names",
            "CONTROLLER",
            "listeners",
            "PLAINTEXT://" + address + ",CONTROLLER://" + controller,
            "log.dirs",
            server.scratch().path().resolve("data").toString());
    server.launch(
        kafka.command(
            server.scratch(),
            Uuid.randomUuid().toString(),
            ServerConfig.kafka(List.of(place, overrides))));
    KafkaBroker broker = new KafkaBroker(address, Map.of(), server);
    broker.awaitStarted();
    return broker;
  }

  private synchronized RedisProgram redisProgram() {
    if (redis == null) {
      redis = RedisProgram.onPath();
    }
    return redis;
  }
}
