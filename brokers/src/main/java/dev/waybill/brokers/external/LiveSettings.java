package dev.waybill.brokers.external;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.RedisBroker;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The settings of a live server that bear on delivery, as overrides for throwaway brokers.
 *
 * @param single what applies to any broker
 * @param replication what applies only to a replicated topology, since it would make one node
 *     refuse every write
 */
public record LiveSettings(Map<String, String> single, Map<String, String> replication) {
  public static final LiveSettings NONE = new LiveSettings(Map.of(), Map.of());

  private static final Set<String> REDIS =
      Set.of(
          "save",
          "stop-writes-on-bgsave-error",
          "appendonly",
          "appendfsync",
          "no-appendfsync-on-rewrite",
          "aof-load-truncated",
          "aof-use-rdb-preamble",
          "maxmemory",
          "maxmemory-policy",
          "maxmemory-clients",
          "client-output-buffer-limit",
          "client-query-buffer-limit",
          "proto-max-bulk-len",
          "stream-node-max-bytes",
          "stream-node-max-entries",
          "timeout",
          "tcp-keepalive");
  private static final Set<String> REDIS_REPLICATION =
      Set.of("min-replicas-to-write", "min-replicas-max-lag", "repl-backlog-size", "repl-timeout");
  private static final Set<String> KAFKA =
      Set.of(
          "log.cleanup.policy",
          "log.retention.bytes",
          "log.retention.hours",
          "log.retention.minutes",
          "log.retention.ms",
          "log.roll.hours",
          "log.roll.ms",
          "log.segment.bytes",
          "log.flush.interval.messages",
          "log.flush.interval.ms",
          "log.message.timestamp.type",
          "message.max.bytes",
          "offsets.retention.minutes");
  private static final Set<String> KAFKA_REPLICATION =
      Set.of(
          "default.replication.factor",
          "min.insync.replicas",
          "replica.lag.time.max.ms",
          "unclean.leader.election.enable");

  /** A throwaway topology cannot honour a demand for more nodes than it has. */
  private static final Map<String, Integer> MOST =
      Map.of(
          "min-replicas-to-write",
          1,
          "default.replication.factor",
          KafkaCluster.SIZE,
          "min.insync.replicas",
          KafkaCluster.SIZE);

  /** Sends one CONFIG GET or DescribeConfigs, and changes nothing. */
  public static LiveSettings of(Broker live) {
    Map<String, String> config = live.config();
    return live instanceof RedisBroker
        ? new LiveSettings(pick(config, REDIS), pick(config, REDIS_REPLICATION))
        : new LiveSettings(pick(config, KAFKA), pick(config, KAFKA_REPLICATION));
  }

  private static Map<String, String> pick(Map<String, String> config, Set<String> names) {
    Map<String, String> picked = new TreeMap<>(config);
    picked.keySet().retainAll(names);
    MOST.forEach(
        (name, most) ->
            picked.computeIfPresent(
                name,
                (unused, value) -> Integer.toString(Math.min(most, Integer.parseInt(value)))));
    return Collections.unmodifiableMap(picked);
  }
}
