package dev.waybill.brokers.local;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.Broker;
import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.KafkaListeners;
import dev.waybill.brokers.Route;
import dev.waybill.brokers.ServerConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** Starts Kafka processes, alone or as a cluster. */
final class KafkaLaunch {
  private static final Map<String, String> REPLICATED =
      Map.of(
          "default.replication.factor", "3",
          "min.insync.replicas", "2",
          "auto.leader.rebalance.enable", "false",
          "unclean.leader.election.interval.ms", "500");

  private final Startup startup;
  private final KafkaProgram program;
  private final Security security;
  private final Map<String, String> overrides;
  private final String clusterId = Uuid.randomUuid().toString();

  KafkaLaunch(
      Startup startup, KafkaProgram program, Security security, Map<String, String> overrides) {
    this.startup = startup;
    this.program = program;
    this.security = security;
    this.overrides = overrides;
  }

  KafkaBroker single() {
    ProcessServer server = startup.newServer("kafka");
    KafkaListeners listeners = new KafkaListeners(server.newAddress());
    Address replication = server.newAddress();
    listeners.addReplication(replication, replication);
    KafkaBroker broker = launch(server, 1, listeners, KafkaListeners.PROXIES, Map.of());
    broker.awaitStarted();
    return broker;
  }

  KafkaCluster cluster() {
    List<ProcessServer> servers =
        Stream.generate(() -> startup.newServer("kafka")).limit(KafkaCluster.SIZE).toList();
    Address controller = servers.get(0).newAddress();
    List<KafkaBroker> brokers = new ArrayList<>();
    List<FaultProxy> proxies = new ArrayList<>();
    for (ProcessServer server : servers) {
      Address replication = server.newAddress();
      FaultProxy proxy = FaultProxy.to(replication);
      startup.onFailure(proxy::close);
      proxies.add(proxy);
      KafkaListeners listeners = new KafkaListeners(controller);
      listeners.addReplication(replication, proxy.address());
      brokers.add(launch(server, brokers.size() + 1, listeners, 0, REPLICATED));
    }
    brokers.forEach(Broker::awaitStarted);
    return new KafkaCluster(brokers, proxies);
  }

  private KafkaBroker launch(
      ProcessServer server,
      int nodeId,
      KafkaListeners listeners,
      int proxies,
      Map<String, String> role) {
    Address direct = server.newAddress();
    List<String> names = new ArrayList<>(List.of("DIRECT"));
    listeners.add("DIRECT", security.kafkaProtocol(), direct, direct);
    List<Route> routes =
        Stream.generate(() -> new Route(server.newAddress(), server.newAddress()))
            .limit(proxies)
            .toList();
    for (Route route : routes) {
      String name = "PROXY" + names.size();
      names.add(name);
      listeners.add(name, security.kafkaProtocol(), route.target(), route.entrance());
    }
    Map<String, String> place = Map.of("log.dirs", server.data().resolve("kafka").toString());
    Map<String, String> config =
        ServerConfig.kafka(
            List.of(place, listeners.config(nodeId), security.kafkaConfig(names), role, overrides));
    server.launch(program.command(server.scratch(), clusterId, config));
    KafkaBroker broker = new KafkaBroker(direct, security.kafkaClientProperties(), routes, server);
    startup.onFailure(broker::close);
    return broker;
  }
}
