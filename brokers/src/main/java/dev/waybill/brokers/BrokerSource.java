package dev.waybill.brokers;

import java.util.Map;

/**
 * Where brokers come from. Any thread may call it, and the caller closes what it gets.
 *
 * <p>Each method returns once the servers answer. It throws {@link UnavailableException} if this
 * source cannot provide them, and {@link BrokerException} if they fail to start.
 */
public interface BrokerSource {
  /**
   * A Redis with no persistence and otherwise its own defaults. Overrides are written as in
   * redis.conf.
   */
  RedisBroker redis(Map<String, String> overrides);

  /** A one-node Kafka with short timeouts. Overrides are written as in server.properties. */
  KafkaBroker kafka(Map<String, String> overrides);

  /** A Redis primary and its replica, under one Sentinel. */
  default RedisSentinel redisSentinel(Map<String, String> overrides) {
    throw onlyLocal("Redis under Sentinel");
  }

  default RedisCluster redisCluster(Map<String, String> overrides) {
    throw onlyLocal("A Redis Cluster");
  }

  default KafkaCluster kafkaCluster(Map<String, String> overrides) {
    throw onlyLocal("A three-broker Kafka");
  }

  /**
   * A source whose brokers each keep their data on a disk image, so that {@link Broker#cutPower}
   * works.
   */
  default BrokerSource onOwnDisks() {
    throw onlyLocal("A power cut");
  }

  default RedisBroker redis() {
    return redis(Map.of());
  }

  default KafkaBroker kafka() {
    return kafka(Map.of());
  }

  private static UnavailableException onlyLocal(String what) {
    return new UnavailableException(what + " needs local brokers (--brokers local).");
  }
}
