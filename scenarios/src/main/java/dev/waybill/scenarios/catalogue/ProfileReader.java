package dev.waybill.scenarios.catalogue;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.scenarios.client.HandlerUnderTest;
import dev.waybill.scenarios.client.Instances;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.client.RawConsumer;
import dev.waybill.scenarios.model.Clients;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Topology;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.transport.spi.TransportProvider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one profile. */
final class ProfileReader {
  private static final List<String> KEYS =
      List.of(
          "about",
          "based-on",
          "transport",
          "settings",
          "broker",
          "parameters",
          "topology",
          "traits",
          "consumer",
          "handler",
          "publisher",
          "pitfall");

  private ProfileReader() {}

  /** A profile with the name of a known one, and no {@code based-on}, adjusts that one. */
  static Profile read(String name, Yaml yaml, Map<String, Profile> known) {
    yaml.only(KEYS);
    Profile base = base(name, yaml, known);
    String transport = yaml.get("transport").or(base.transport(), ProfileReader::transport);
    TransportProvider provider = Profile.plain(name, "", transport).provider();
    return new Profile(
        Stream.concat(Stream.of(name), base.lineage().stream()).distinct().toList(),
        yaml.get("about").or(base.description(), Yaml::text),
        transport,
        yaml.get("settings")
            .over(
                base.settings(),
                (key, text) -> TransportSettings.check(List.of(provider), key, text)),
        yaml.get("broker").over(base.broker(), ProfileReader::checkBrokerSetting),
        yaml.get("parameters").over(base.parameters(), Parameters::check),
        topology(yaml, base.topology()),
        yaml.get("traits").or(base.traits(), ProfileReader::traits),
        new Clients(
                className(yaml.get("consumer"), RawConsumer.class),
                className(yaml.get("handler"), HandlerUnderTest.class),
                className(yaml.get("publisher"), PublisherUnderTest.class))
            .or(base.clients()),
        yaml.get("pitfall").or(base.pitfall(), pitfall -> Optional.of(pitfall(pitfall, known))));
  }

  static Topology topology(Yaml owner, Topology otherwise) {
    return owner
        .get("topology")
        .or(otherwise, yaml -> yaml.as(text -> Labels.parse(Topology.class, "topology", text)));
  }

  static List<Trait> traits(Yaml yaml) {
    return yaml.items().stream()
        .map(item -> item.as(text -> Labels.parse(Trait.class, "trait", text)))
        .toList();
  }

  static Anomaly anomaly(Yaml yaml) {
    return yaml.as(text -> Labels.parse(Anomaly.class, "anomaly", text));
  }

  /** The harness chooses where a broker listens and writes, so that it stays private. */
  static void checkBrokerSetting(String name, String text) {
    if (!name.matches("[A-Za-z0-9._-]+") || text.lines().count() > 1) {
      throw new IllegalArgumentException("A broker setting is a plain name and one line of text.");
    }
    if (name.matches(
        "(?i)bind|port|tls-port|dir|unixsocket|daemonize|logfile|pidfile|include|replicaof|slaveof|(advertised\\.)?listeners|(metadata\\.)?log\\.dirs?|controller\\.quorum\\..*")) {
      throw new IllegalArgumentException(
          "The harness sets '"
              + name
              + "' itself, to keep the broker on loopback and in a scratch folder. Remove it.");
    }
  }

  private static Profile base(String name, Yaml yaml, Map<String, Profile> known) {
    Yaml basedOn = yaml.get("based-on");
    if (!basedOn.isAbsent()) {
      return basedOn.as(text -> Labels.lookUp(known, "profile", text));
    }
    if (known.containsKey(name)) {
      return known.get(name);
    }
    if (yaml.get("transport").isAbsent()) {
      throw yaml.error(
          Labels.unknown("profile", name, known.keySet()).getMessage()
              + " A new one needs 'based-on' or 'transport'.");
    }
    Profile plain = Profile.plain(name, "", transport(yaml.get("transport")));
    return Profile.plain(name, plain.provider().description(), plain.transport());
  }

  private static String transport(Yaml yaml) {
    return yaml.as(
        text -> {
          TransportProvider provider = Profile.plain("", "", text).provider();
          if (text.contains("://") && provider.server() != TransportProvider.Server.OTHER) {
            throw new IllegalArgumentException(
                "The harness supplies the server. Write '"
                    + provider.scheme()
                    + "', put the rest under 'settings', and name your own server with --redis or --kafka.");
          }
          return text;
        });
  }

  private static @Nullable String className(Yaml yaml, Class<?> type) {
    return yaml.isAbsent() ? null : yaml.as(name -> Instances.of(type, name).getClass().getName());
  }

  private static Profile.Pitfall pitfall(Yaml yaml, Map<String, Profile> known) {
    yaml.only(List.of("scenario", "shows", "because", "fixed-by"));
    return new Profile.Pitfall(
        yaml.get("scenario").text(),
        anomaly(yaml.get("shows")),
        yaml.get("because").text(),
        yaml.get("fixed-by").as(name -> Labels.lookUp(known, "profile", name).name()));
  }
}
