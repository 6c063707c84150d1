package dev.waybill.transport;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Opens a transport by its URL, with whichever adapters are on the class path. */
public final class Transports {
  private Transports() {}

  /**
   * Connects.
   *
   * @throws IllegalArgumentException if the URL is wrong, or lacks a required guarantee
   * @throws TransportException if the server cannot be reached or refuses
   */
  public static Transport open(String url, Guarantee... required) {
    return open(provider(url), url, required);
  }

  /** The same with a provider that need not be registered. The URL's scheme is not looked up. */
  public static Transport open(TransportProvider provider, String url, Guarantee... required) {
    TransportUrl parsed = TransportUrl.parse(url, provider);
    Requirements requirements = new Requirements(provider, parsed);
    for (Guarantee guarantee : required) {
      requirements.require(guarantee, "The application");
    }
    return new OpenTransport(provider.open(parsed), parsed, requirements);
  }

  /** Checks a URL and says what it promises, without connecting. */
  public static Guarantees guarantees(String url) {
    TransportProvider provider = provider(url);
    return new Requirements(provider, TransportUrl.parse(url, provider)).declared();
  }

  /** Checks a URL and gives its effective settings, with secrets hidden, without connecting. */
  public static Map<String, String> settings(String url) {
    TransportProvider provider = provider(url);
    TransportUrl parsed = TransportUrl.parse(url, provider);
    provider.guarantees(parsed); // Refuses settings that contradict each other.
    return parsed.effectiveSettings();
  }

  /** Every adapter on the class path, by scheme. */
  public static List<TransportProvider> providers() {
    return ServiceLoader.load(TransportProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(TransportProvider::scheme))
        .toList();
  }

  /** The adapter for a URL's scheme. */
  public static TransportProvider provider(String url) {
    String scheme = TransportUrl.schemeOf(requireNonNull(url, "The transport's URL is null."));
    List<TransportProvider> providers = providers();
    for (TransportProvider provider : providers) {
      if (provider.scheme().equals(scheme)) {
        return provider;
      }
    }
    List<String> schemes = providers.stream().map(provider -> provider.scheme() + "://").toList();
    throw new IllegalArgumentException(
        "No adapter for "
            + scheme
            + ":// is on the class path. Add its jar, or use one of: "
            + String.join(", ", schemes)
            + ".");
  }
}
