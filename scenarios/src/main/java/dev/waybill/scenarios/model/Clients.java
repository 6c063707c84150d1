package dev.waybill.scenarios.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The code under test where it is not Waybill's own, by class name, so that a child process can
 * make it too.
 *
 * @param consumer stands in for the adapter's receiver and the handler loop
 * @param handler wraps the harness's handler
 * @param publisher stands in for the adapter's publisher
 */
public record Clients(
    @Nullable String consumer, @Nullable String handler, @Nullable String publisher)
    implements Serializable {
  public static final Clients OURS = new Clients(null, null, null);

  /** These, with the gaps filled from {@code others}. */
  public Clients or(Clients others) {
    return new Clients(
        consumer == null ? others.consumer : consumer,
        handler == null ? others.handler : handler,
        publisher == null ? others.publisher : publisher);
  }
}
