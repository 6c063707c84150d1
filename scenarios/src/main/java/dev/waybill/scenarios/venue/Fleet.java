package dev.waybill.scenarios.venue;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.KafkaListeners;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.scenarios.client.Background;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Topology;
import dev.waybill.transport.spi.TransportProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * The servers of a run. Redis starts in milliseconds, so each cell has its own. Kafka takes
 * seconds, so cells share one unless they would harm it.
 */
public final class Fleet implements AutoCloseable {
  private final Sources sources;
  private final Map<List<Object>, CompletableFuture<Broker>> shared = new ConcurrentHashMap<>();
  private final Semaphore proxiedKafkaCells = new Semaphore(KafkaListeners.PROXIES / 2, true);
  private final Map<String, String> versions = new ConcurrentHashMap<>();

  public Fleet(Sources sources) {
    this.sources = sources;
  }

  /** How many Kafka brokers would be started for this cell alone. */
  public int kafkasOfItsOwn(CellPlan plan) {
    if (plan.server() != TransportProvider.Server.KAFKA || shares(plan)) {
      return 0;
    }
    return plan.topology() == Topology.SINGLE ? 1 : KafkaCluster.SIZE;
  }

  /** Waits until the shared server that this cell will use has started, or failed to. */
  public void awaitShared(CellPlan plan) {
    if (shares(plan) && obstacle(plan).isEmpty()) {
      sharedBroker(plan).handle((broker, failure) -> broker).join();
    }
  }

  /** The versions of the servers that were used, by product. */
  public Map<String, String> versions() {
    return new TreeMap<>(versions);
  }

  /**
   * Provides a cell's servers.
   *
   * @throws UnavailableException if this environment cannot
   * @throws BrokerException if they do not start
   */
  public Venue open(CellPlan plan) {
    obstacle(plan)
        .ifPresent(
            reason -> {
              throw new UnavailableException(reason);
            });
    if (plan.server() == TransportProvider.Server.OTHER) {
      return new Venue(plan, List.of(), null, true, () -> {});
    }
    Venue venue = shares(plan) ? inShared(plan) : own(plan);
    try {
      versions.computeIfAbsent(
          Labels.of(plan.server()), unused -> venue.brokers().get(0).version());
      if (plan.needs().contains(Need.PROXY)) {
        venue.openProxies();
      }
      if (plan.needs().contains(Need.MIGRATION)) {
        venue.addKafka((KafkaBroker) Background.result(sharedKafka()));
        versions.computeIfAbsent(
            Labels.of(TransportProvider.Server.KAFKA), unused -> venue.kafka().version());
      }
      return venue;
    } catch (RuntimeException e) {
      venue.close();
      throw e;
    }
  }

  /** Whether the cell runs on a server of the user's own. */
  public boolean isExternal(CellPlan plan) {
    return sources.external().contains(plan.server());
  }

  private boolean shares(CellPlan plan) {
    return isExternal(plan)
        || (plan.server() == TransportProvider.Server.KAFKA
            && plan.topology() == Topology.SINGLE
            && !harms(plan)
            && !plan.subject().fixesNames());
  }

  private static boolean harms(CellPlan plan) {
    return plan.needs().contains(Need.CONTROL) || plan.needs().contains(Need.POWER);
  }

  private Optional<String> obstacle(CellPlan plan) {
    boolean proxied = plan.needs().contains(Need.PROXY);
    if (proxied && plan.topology() != Topology.SINGLE) {
      return Optional.of("Clients of several servers would go around the fault proxy.");
    }
    if (plan.topology() == Topology.CLUSTER && plan.server() != TransportProvider.Server.REDIS) {
      return Optional.of(
          "The topology 'cluster' is for Redis. Three Kafka brokers are 'replicated'.");
    }
    if (plan.needs().contains(Need.MIGRATION) && !sources.external().isEmpty()) {
      return Optional.of("A migration is rehearsed only on servers that Waybill started.");
    }
    if (!isExternal(plan) && plan.server() != TransportProvider.Server.OTHER) {
      return Optional.empty();
    }
    String would = null;
    if (harms(plan) || plan.needs().contains(Need.REPLICAS)) {
      would = "kill or reconfigure the server";
    } else if (plan.needs().contains(Need.STRAIN)) {
      would = "fill the server's buffers";
    } else if (!plan.broker().isEmpty() || plan.topology() != Topology.SINGLE) {
      would = "set the server up in its own way";
    } else if (plan.server() != TransportProvider.Server.REDIS && proxied) {
      would = "make the server advertise a proxy";
    } else if (plan.server() == TransportProvider.Server.KAFKA && plan.scenario().capped()) {
      would = "fill segments and make the server check retention at once";
    } else if (plan.subject().fixesNames()) {
      would = "use names outside this run's prefix";
    }
    return Optional.ofNullable(would)
        .map(
            act ->
                "It would have to "
                    + act
                    + ", and Waybill does that only to servers that it started.");
  }

  private CompletableFuture<Broker> sharedBroker(CellPlan plan) {

    return shared.computeIfAbsent(
        List.of(plan.server(), plan.broker()),
        unused -> Background.supply("broker-start", () -> single(sources.brokers(), plan)));
  }

  private CompletableFuture<Broker> sharedKafka() {
    return shared.computeIfAbsent(
        List.of(TransportProvider.Server.KAFKA, Map.of()),
        unused -> Background.supply("broker-start", () -> sources.brokers().kafka(Map.of())));
  }

  private Venue inShared(CellPlan plan) {
    Broker broker = Background.result(sharedBroker(plan));
    broker
        .diedByItself()
        .ifPresent(
            death -> {
              throw new BrokerException(death);
            });
    int permits = broker instanceof KafkaBroker && plan.needs().contains(Need.PROXY) ? 1 : 0;
    if (permits > 0) {
      proxiedKafkaCells.acquireUninterruptibly();
    }
    return new Venue(
        plan, List.of(broker), null, isExternal(plan), () -> proxiedKafkaCells.release(permits));
  }

  private Venue own(CellPlan plan) {
    BrokerSource source =
        plan.needs().contains(Need.POWER) ? sources.brokers().onOwnDisks() : sources.brokers();
    if (plan.topology() == Topology.SINGLE) {
      Broker broker = single(source, plan);
      return new Venue(plan, List.of(broker), null, false, broker::close);
    }
    var group =
        plan.server() == TransportProvider.Server.KAFKA
            ? source.kafkaCluster(plan.broker())
            : plan.topology() == Topology.CLUSTER
                ? source.redisCluster(plan.broker())
                : source.redisSentinel(plan.broker());
    return new Venue(plan, group.brokers(), group, false, group::close);
  }

  private static Broker single(BrokerSource source, CellPlan plan) {
    return plan.server() == TransportProvider.Server.KAFKA
        ? source.kafka(plan.broker())
        : source.redis(plan.broker());
  }

  @Override
  public void close() {
    for (CompletableFuture<Broker> starting : shared.values()) {
      Broker broker = starting.exceptionally(failure -> null).join();
      if (broker != null) {
        broker.close();
      }
    }
  }
}
