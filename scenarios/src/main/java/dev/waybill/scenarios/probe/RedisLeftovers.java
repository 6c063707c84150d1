package dev.waybill.scenarios.probe;

import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import org.jspecify.annotations.Nullable;

/**
 * Removes a run's keys from the user's Redis, with one scan for all its cells. Any thread may call
 * it.
 */
public final class RedisLeftovers {
  private final String prefix;
  private volatile @Nullable TransportUrl server;

  /** Every key of the run has this prefix in its name. */
  public RedisLeftovers(String prefix) {
    this.prefix = prefix;
  }

  /** A cell is about to use this venue. */
  public void expect(CellPlan plan, Venue venue) {
    if (venue.isExternal() && plan.server() == TransportProvider.Server.REDIS) {
      server = Probes.redisUrl(plan, venue);
    }
  }

  /** Throws {@code TransportException} if some may be left. */
  public void remove() {
    TransportUrl url = server;
    if (url != null) {
      try (RedisProbe probe = new RedisProbe(url, prefix)) {
        probe.unlink(probe.keys());
      }
    }
  }
}
