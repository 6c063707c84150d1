package dev.waybill.scenarios.bench;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.ledger.results.Benchmark;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.model.Clients;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Topology;
import dev.waybill.scenarios.model.Urls;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportProvider.Server;
import dev.waybill.transport.spi.TransportUrl;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** What {@code waybill bench} measures: a URL, or a profile on a broker started for it. */
public final class Target {
  private final String name;
  private final Function<String, String> urlAt;
  private final Server server;
  private final Map<String, String> brokerSettings;

  private Target(
      String name,
      Function<String, String> urlAt,
      Server server,
      Map<String, String> brokerSettings) {
    this.name = name;
    this.urlAt = urlAt;
    this.server = server;
    this.brokerSettings = brokerSettings;
  }

  /** Checks a URL or a profile's name, and starts nothing. */
  public static Target of(String urlOrProfile, Load load) {
    Target target =
        urlOrProfile.contains(":")
            ? ofUrl(urlOrProfile)
            : ofProfile(Catalogue.builtIn().profile(urlOrProfile), load);
    TransportPipeline.requireUsable(target.urlAt.apply("localhost:1"), load.consumers());
    return target;
  }

  /** A profile's name, or a URL without its secrets. */
  public String name() {
    return name;
  }

  /** Measures it, and adds the version of any broker that it starts to {@code versions}. */
  public Benchmark measure(Load load, BrokerSource brokers, Map<String, String> versions) {
    if (server == Server.OTHER) {
      return measure(load, urlAt.apply(""));
    }
    try (Broker broker =
        server == Server.KAFKA ? brokers.kafka(brokerSettings) : brokers.redis(brokerSettings)) {
      versions.put(Labels.of(server), broker.version());
      return measure(load, urlAt.apply(broker.address().toString()));
    }
  }

  private Benchmark measure(Load load, String url) {
    return LoadGenerator.measure(
        name,
        load,
        sink ->
            TransportPipeline.open(url, load.consumers(), TransportPipeline.Style.HANDLER, sink));
  }

  private static Target ofUrl(String url) {
    TransportUrl parsed = TransportUrl.parse(url, Transports.provider(url));
    return new Target(parsed.withSettings(), unused -> url, Server.OTHER, Map.of());
  }

  private static Target ofProfile(Profile profile, Load load) {
    if (profile.topology() != Topology.SINGLE || !profile.clients().equals(Clients.OURS)) {
      throw new IllegalArgumentException(
          "The profile '"
              + profile.name()
              + "' needs several servers or a client of its own, which bench does not start. Give a URL, or a profile such as streams.");
    }
    Server server = profile.provider().server();
    Map<String, String> settings = new LinkedHashMap<>(profile.settings());
    if (server == Server.KAFKA) {
      // With fewer, some consumers would have nothing to read.
      settings.putIfAbsent("partitions", Integer.toString(load.consumers()));
    }
    return new Target(
        profile.name(),
        address -> Urls.with(profile.url() + address, settings),
        server,
        profile.broker());
  }
}
