package dev.waybill.kafka;

import static dev.waybill.transport.Guarantee.BROADCAST;
import static dev.waybill.transport.Guarantee.KEPT_WHILE_AWAY;
import static dev.waybill.transport.Guarantee.KEYLESS_ORDER;
import static dev.waybill.transport.Guarantee.KEY_ORDER;
import static dev.waybill.transport.Guarantee.KEY_ORDER_ACROSS_WORKERS;
import static dev.waybill.transport.Guarantee.MULTIPLE_GROUPS;
import static dev.waybill.transport.Guarantee.NO_CAP;
import static dev.waybill.transport.Guarantee.REDELIVERS_UNACKNOWLEDGED;
import static dev.waybill.transport.Guarantee.REPLAY;
import static dev.waybill.transport.Guarantee.REPLICATED;
import static dev.waybill.transport.Guarantee.SHARED;

import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.Optional;

/** Provides {@code kafka://[user:password@]host:port[,host:port]}. */
public final class KafkaProvider implements TransportProvider {
  /** Called by {@link java.util.ServiceLoader}. */
  public KafkaProvider() {}

  @Override
  public String scheme() {
    return "kafka";
  }

  @Override
  public String description() {
    return "Kafka topics and consumer groups. Any client property, such as acks or group.protocol, is a setting too.";
  }

  @Override
  public Server server() {
    return Server.KAFKA;
  }

  @Override
  public List<Setting<?>> settings() {
    return KafkaSettings.ALL;
  }

  @Override
  public boolean passesThrough(String name) {
    // Misspelt properties come this way too, so that the nearest name offered is one of Kafka's.
    return name.contains(".") || NativeProperties.isKnown(name);
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    ClientProperties properties = ClientProperties.of(url);
    boolean sentInOrder = properties.retriesKeepOrder();
    boolean keyOrder = sentInOrder && properties.keysKeepTheirPartition();
    return Guarantees.of(
            Acknowledgement.AFTER_HANDLING,
            KEPT_WHILE_AWAY,
            REDELIVERS_UNACKNOWLEDGED,
            SHARED,
            MULTIPLE_GROUPS,
            BROADCAST,
            REPLAY,
            NO_CAP)
        .with(KEY_ORDER, keyOrder)
        .with(KEY_ORDER_ACROSS_WORKERS, keyOrder)
        .with(
            KEYLESS_ORDER,
            sentInOrder && url.get(KafkaSettings.KEYLESS) == KafkaSettings.Keyless.ORDERED)
        .with(REPLICATED, properties.waitsForReplicas());
  }

  @Override
  public Optional<String> remedy(Guarantee missing) {
    return switch (missing) {
      case KEY_ORDER, KEY_ORDER_ACROSS_WORKERS ->
          Optional.of(
              "the default partitioner, with acks=all or max.in.flight.requests.per.connection=1");
      case KEYLESS_ORDER -> Optional.of("keyless=ordered");
      case REPLICATED -> Optional.of("acks=all");
      default -> Optional.empty();
    };
  }

  @Override
  public Adapter open(TransportUrl url) {
    return new KafkaAdapter(url, KafkaConnection.connect(url));
  }
}
