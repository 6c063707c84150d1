package dev.waybill.transport.spi;

import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import java.util.List;
import java.util.Optional;

/** Makes adapters for one URL scheme. Found through {@link java.util.ServiceLoader}. */
public interface TransportProvider {
  /** Which broker the harness must start for this adapter. */
  enum Server {
    REDIS,
    KAFKA,
    OTHER
  }

  /** The scheme, in lower case and without {@code ://}. */
  String scheme();

  /** One line for {@code waybill list}. */
  String description();

  Server server();

  /**
   * Settings beyond {@link CommonSettings}. To change a common default, list that setting {@link
   * Setting#withDefault with the new one}.
   */
  List<Setting<?>> settings();

  /** Whether a name that no setting has goes to {@link TransportUrl#passThrough}. */
  default boolean passesThrough(String name) {
    return false;
  }

  /**
   * What an adapter opened with this URL promises. It opens no connection.
   *
   * @throws IllegalArgumentException if the settings contradict each other
   */
  Guarantees guarantees(TransportUrl url);

  /**
   * The setting that gives a missing guarantee, as words to follow "Use", such as {@code wait=1}.
   */
  default Optional<String> remedy(Guarantee missing) {
    return Optional.empty();
  }

  /**
   * Connects.
   *
   * @throws dev.waybill.transport.TransportException within {@code timeout}, if the server cannot
   *     be reached or refuses
   */
  Adapter open(TransportUrl url);
}
