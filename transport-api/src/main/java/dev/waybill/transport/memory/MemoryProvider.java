package dev.waybill.transport.memory;

import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * {@code memory://} is a new, empty broker each time it is opened. Transports that open {@code
 * memory://NAME} share one for the life of the JVM.
 */
public final class MemoryProvider implements TransportProvider {
  static final Setting<Integer> MAXLEN =
      Setting.integer(
          "maxlen",
          1,
          Integer.MAX_VALUE,
          "Keep only this many of a topic's newest messages, handled or not.");

  private static final Map<String, Broker> NAMED = new ConcurrentHashMap<>();

  /** For {@link java.util.ServiceLoader}. */
  public MemoryProvider() {}

  @Override
  public String scheme() {
    return "memory";
  }

  @Override
  public String description() {
    return "A log in this JVM's heap, for unit tests. Transports that open memory://NAME share one.";
  }

  @Override
  public Server server() {
    return Server.OTHER;
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(MAXLEN);
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    return new Guarantees(Acknowledgement.AFTER_HANDLING, EnumSet.allOf(Guarantee.class))
        .with(Guarantee.KEY_ORDER_ACROSS_WORKERS, false)
        .with(Guarantee.REPLICATED, false)
        .with(Guarantee.NO_CAP, !url.isSet(MAXLEN));
  }

  @Override
  public Optional<String> remedy(Guarantee missing) {
    return missing == Guarantee.NO_CAP ? Optional.of("no maxlen") : Optional.empty();
  }

  @Override
  public Adapter open(TransportUrl url) {
    Broker broker =
        url.hosts().isEmpty()
            ? new Broker()
            : NAMED.computeIfAbsent(url.hosts().toString(), name -> new Broker());
    return new MemoryAdapter(broker, url);
  }
}
