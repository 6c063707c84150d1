package dev.waybill.brokers.local;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.ServerConfig;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts Redis processes, alone or as a topology. */
record RedisLaunch(
    Startup startup, RedisProgram program, Security security, Map<String, String> overrides) {
  private static final int CLUSTER_SIZE = 3;

  RedisBroker single() {
    return start(startup.newServer("redis"), Map.of(), List.of());
  }

  RedisSentinel underSentinel() {
    RedisBroker primary = single();
    RedisBroker replica = single();
    RedisLaunch sentinel = new RedisLaunch(startup, program, security.withoutPassword(), Map.of());
    return new RedisSentinel(
        primary,
        replica,
        sentinel.start(startup.newServer("sentinel"), Map.of(), List.of("--sentinel")));
  }

  RedisCluster cluster() {
    return new RedisCluster(Stream.generate(this::clusterNode).limit(CLUSTER_SIZE).toList());
  }

  private RedisBroker clusterNode() {
    ProcessServer server = startup.newServer("redis");
    return start(
        server,
        Map.of(
            "cluster-enabled", "yes", "cluster-port", Integer.toString(server.newAddress().port())),
        List.of());
  }

  private RedisBroker start(ProcessServer server, Map<String, String> role, List<String> flags) {
    Address address = server.newAddress();
    Map<String, String> place =
        Map.of("bind", address.host(), "dir", ServerConfig.quoted(server.data().toString()));
    String config =
        ServerConfig.redis(List.of(place, security.redisConfig(address.port()), role, overrides));
    server.launch(program.command(server.scratch().write("redis.conf", config), flags));
    RedisBroker broker = new RedisBroker(address, security.redisAccess(), server);
    startup.onFailure(broker::close);
    broker.awaitStarted();
    return broker;
  }
}
