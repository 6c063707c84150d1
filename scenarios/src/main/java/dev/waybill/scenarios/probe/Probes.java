package dev.waybill.scenarios.probe;

import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Picks the probe of a transport, and knows what can be said of it before its broker starts. */
public final class Probes {
  private static final String PUBSUB = "redis-pubsub";
  private static final String LIST = "redis-list";
  private static final String STREAMS = "redis-streams";
  private static final String KAFKA = "kafka";

  private Probes() {}

  public static Probe open(CellPlan plan, Venue venue, String topic) {
    if (plan.server() == TransportProvider.Server.OTHER) {
      return Optional::empty;
    }
    if (plan.server() == TransportProvider.Server.KAFKA) {
      return new KafkaProbe(plan, venue, topic);
    }
    TransportUrl url = redisUrl(plan, venue);
    return switch (url.scheme()) {
      case PUBSUB -> new PubSubProbe(url, topic);
      case LIST ->
          new ListProbe(
              url, topic, plan.has(Trait.HARNESS_CLIENT) && plan.clients().consumer() == null);
      case STREAMS -> new StreamsProbe(url, topic);
      default -> new RedisProbe(url, topic);
    };
  }

  /** The probe of the Kafka that a cell on Redis migrates to. */
  public static Probe onKafka(CellPlan plan, Venue venue, String topic) {
    return new KafkaProbe(plan, venue, topic);
  }

  /** Whether a message is a set of fields, and not one value. */
  public static boolean hasFields(TransportProvider provider) {
    return provider.scheme().equals(STREAMS);
  }

  /** Whether a message is known to take at least its own size on the wire. */
  public static boolean sendsUncompressed(CellPlan plan) {
    return Set.of(PUBSUB, LIST, STREAMS, KAFKA).contains(plan.profile().provider().scheme())
        && !plan.settings().containsKey("compression.type")
        && !plan.brokerInForce().containsKey("compression.type")
        && !plan.settings().containsKey("properties");
  }

  /** The size of message at which the scenario's cap will remove some. */
  public static long sizeToFireCap(TransportProvider provider, Values parameters) {
    return provider.server() == TransportProvider.Server.KAFKA
        ? KafkaProbe.sizeToFillSegments(parameters)
        : parameters.get(Parameters.SIZE);
  }

  /** The traits that follow from a transport's settings and its broker's. */
  public static Set<Trait> traits(
      TransportProvider provider, Values settings, Map<String, String> broker) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (!"cursor".equals(settings.texts().get("mode"))) {
      traits.add(Trait.PARALLEL_CONSUMERS);
    }
    boolean popsOne =
        "pop".equals(settings.texts().get("mode")) && settings.get(CommonSettings.CONCURRENCY) == 1;
    if (popsOne || settings.get(CommonSettings.BATCH) == 1) {
      traits.add(Trait.ONE_AT_A_TIME);
    }
    if (Set.of(LIST, STREAMS, KAFKA).contains(provider.scheme())) {
      traits.add(Trait.CAPPABLE);
    }
    if (provider.server() == TransportProvider.Server.REDIS) {
      addRedis(traits, broker);
    } else if (provider.server() == TransportProvider.Server.KAFKA) {
      traits.addAll(Set.of(Trait.KAFKA, Trait.WRITES_LOG, Trait.WRITES_BEFORE_CONFIRMING));
      if (Set.of("0", "1").contains(settings.texts().getOrDefault("acks", "all"))
          || "false".equals(settings.texts().get("enable.idempotence"))) {
        traits.add(Trait.RESENDS_BLINDLY);
      }
      if ("1".equals(broker.get("log.flush.interval.messages"))) {
        traits.add(Trait.SYNCS_BEFORE_CONFIRMING);
      }
    }
    return traits;
  }

  static TransportUrl redisUrl(CellPlan plan, Venue venue) {
    return TransportUrl.parse(venue.probeUrl(), plan.profile().provider());
  }

  private static void addRedis(Set<Trait> traits, Map<String, String> broker) {
    traits.add(Trait.REDIS);
    if (!broker.getOrDefault("save", "").replace("\"", "").isBlank()) {
      traits.add(Trait.SNAPSHOTS);
    }
    if ("yes".equalsIgnoreCase(broker.get("appendonly"))) {
      traits.add(Trait.WRITES_LOG);
      switch (broker.getOrDefault("appendfsync", "everysec").toLowerCase(Locale.ROOT)) {
        case "always" ->
            traits.addAll(Set.of(Trait.WRITES_BEFORE_CONFIRMING, Trait.SYNCS_BEFORE_CONFIRMING));
        case "no" -> traits.addAll(Set.of(Trait.WRITES_BEFORE_CONFIRMING, Trait.NEVER_SYNCS));
        default -> {}
      }
    }
  }
}
