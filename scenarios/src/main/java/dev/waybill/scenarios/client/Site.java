package dev.waybill.scenarios.client;

import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What the code under test is told about its cell. The harness closes it afterwards. */
public final class Site implements AutoCloseable {
  private final Place place;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private @Nullable Transport transport;

  public Site(Place place) {
    this.place = place;
  }

  /** The transport's URL, with the cell's settings. */
  public String url() {
    return place.url();
  }

  public TransportUrl parsedUrl() {
    return TransportUrl.parse(url(), Transports.provider(url()));
  }

  public String topic() {
    return place.topic();
  }

  /** The group, or the subscriber's own name where there are no groups. */
  public String group() {
    return place.group() == null ? place.name() : place.group();
  }

  /** This client's name, which its replacement after a crash has too. */
  public String name() {
    return place.name();
  }

  /** A transport on {@link #url}, opened on first use. */
  public synchronized Transport transport() {
    if (transport == null) {
      transport = closing(Transports.open(url()));
    }
    return transport;
  }

  /** Has a resource closed when the client stops, the latest first. */
  public synchronized <T extends AutoCloseable> T closing(T resource) {
    resources.push(resource);
    return resource;
  }

  Subscription subscription() {
    String group = place.group();
    return (group == null ? Subscription.broadcast(topic()) : Subscription.shared(topic(), group))
        .as(name());
  }

  /** Closes everything, and then throws the first failure. */
  @Override
  public void close() {
    RuntimeException first = null;
    for (AutoCloseable resource = next(); resource != null; resource = next()) {
      try {
        resource.close();
      } catch (Exception e) {
        if (first == null) {
          first =
              e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private synchronized @Nullable AutoCloseable next() {
    return resources.poll();
  }
}
