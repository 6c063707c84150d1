package dev.waybill.scenarios.model;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A transport with its client and broker settings.
 *
 * @param lineage its name, then the names of the profiles that it is based on
 * @param transport a scheme, or a whole URL for a server that the harness cannot start
 * @param parameters values that replace the scenario's defaults
 * @param traits those that the settings do not show
 */
public record Profile(
    List<String> lineage,
    String description,
    String transport,
    Map<String, String> settings,
    Map<String, String> broker,
    Map<String, String> parameters,
    Topology topology,
    List<Trait> traits,
    Clients clients,
    Optional<Pitfall> pitfall) {

  /** A client that is wrong on purpose: {@code scenario} must show the anomaly. */
  public record Pitfall(String scenario, Anomaly shows, String because, String fixedBy) {}

  /** A transport as it is with no settings. */
  public static Profile plain(String name, String description, String transport) {
    return new Profile(
        List.of(name),
        description,
        transport,
        Map.of(),
        Map.of(),
        Map.of(),
        Topology.SINGLE,
        List.of(),
        Clients.OURS,
        Optional.empty());
  }

  public String name() {
    return lineage.get(0);
  }

  /** The transport's URL. It has no host where the harness supplies the server. */
  public String url() {
    return transport.contains("://") ? transport : transport + "://";
  }

  public TransportProvider provider() {
    return Transports.provider(url());
  }
}
