package dev.waybill.brokers.external;

import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.ServerConfig;
import java.util.List;
import java.util.Map;

/**
 * Starts another source's brokers with the settings of live ones. A caller's overrides still win.
 */
public record AlikeBrokers(
    BrokerSource source, LiveSettings redisSettings, LiveSettings kafkaSettings)
    implements BrokerSource {
  @Override
  public RedisBroker redis(Map<String, String> overrides) {
    return source.redis(layered(redisSettings.single(), overrides));
  }

  @Override
  public KafkaBroker kafka(Map<String, String> overrides) {
    return source.kafka(layered(kafkaSettings.single(), overrides));
  }

  @Override
  public RedisSentinel redisSentinel(Map<String, String> overrides) {
    return source.redisSentinel(
        layered(layered(redisSettings.single(), redisSettings.replication()), overrides));
  }

  @Override
  public RedisCluster redisCluster(Map<String, String> overrides) {
    return source.redisCluster(layered(redisSettings.single(), overrides));
  }

  @Override
  public KafkaCluster kafkaCluster(Map<String, String> overrides) {
    return source.kafkaCluster(
        layered(layered(kafkaSettings.single(), kafkaSettings.replication()), overrides));
  }

  @Override
  public BrokerSource onOwnDisks() {
    return new AlikeBrokers(source.onOwnDisks(), redisSettings, kafkaSettings);
  }

  private static Map<String, String> layered(Map<String, String> below, Map<String, String> above) {
    return ServerConfig.merge(below, List.of(above));
  }
}
