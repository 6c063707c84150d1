package dev.waybill.transport;

import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Refuses what a URL's declared guarantees do not cover, and says where to get it. */
final class Requirements {
  private final TransportProvider provider;
  private final TransportUrl url;
  private final Guarantees declared;

  Requirements(TransportProvider provider, TransportUrl url) {
    this.provider = provider;
    this.url = url;
    Guarantees adapters = provider.guarantees(url);
    this.declared = isConcurrent() ? adapters.with(Guarantee.KEYLESS_ORDER, false) : adapters;
  }

  Guarantees declared() {
    return declared;
  }

  void requireFor(Subscription subscription) {
    if (subscription.kind() == Subscription.Kind.SHARED) {
      require(Guarantee.SHARED, "A subscription with a group");
    } else {
      require(Guarantee.BROADCAST, "A subscription with no group");
    }
    if (subscription.cursor().isPresent()) {
      require(Guarantee.REPLAY, "Starting after a position");
    }
  }

  void require(Guarantee guarantee, String who) {
    if (!declared.has(guarantee)) {
      throw new IllegalArgumentException(
          who
              + " needs "
              + guarantee
              + " ("
              + guarantee.meaning()
              + "), which "
              + url
              + " does not give. "
              + remedy(guarantee));
    }
  }

  /** Whatever order the adapter keeps, several lanes run messages with no key side by side. */
  private boolean isConcurrent() {
    return url.get(CommonSettings.CONCURRENCY) > 1;
  }

  private String remedy(Guarantee missing) {
    if (missing == Guarantee.KEYLESS_ORDER && isConcurrent()) {
      return "Use concurrency=1, or give the messages keys.";
    }
    List<String> ways = new ArrayList<>();
    provider.remedy(missing).ifPresent(ways::add);
    for (TransportProvider other : Transports.providers()) {
      // memory:// keeps its promises only until the process ends, so it is no advice for
      // production.
      if (!other.scheme().equals(provider.scheme()) && !other.scheme().equals("memory")) {
        offer(other, missing).ifPresent(ways::add);
      }
    }
    return ways.isEmpty()
        ? "No other adapter on the class path gives it."
        : "Use " + String.join(", or ", ways) + ".";
  }

  private static Optional<String> offer(TransportProvider other, Guarantee missing) {
    String scheme = other.scheme() + "://";
    try {
      return other.guarantees(TransportUrl.parse(scheme + "localhost:1", other)).has(missing)
          ? Optional.of(scheme)
          : other.remedy(missing).map(setting -> scheme + " with " + setting);
    } catch (IllegalArgumentException needsMoreSettings) {
      return Optional.empty();
    }
  }
}
