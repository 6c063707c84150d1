package dev.waybill.redis.pubsub;

import dev.waybill.redis.common.adapter.FeedDelivery;
import dev.waybill.redis.common.connection.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages from the I/O thread to the receiver's. When it is full it stops reading the
 * socket, so that a slow handler's backlog builds up in Redis, under Redis's limit, and not in this
 * heap. The I/O thread never waits.
 */
final class Arrivals {
  private static final long CAPACITY_BYTES = 2 * 1024 * 1024;

  /** About what a delivery's objects take beside its content. */
  private static final int OVERHEAD_BYTES = 100;

  private List<FeedDelivery> deliveries = new ArrayList<>();
  private long bytes;
  private @Nullable Link paused;
  private boolean bounded = true;

  /** Returns whether it was empty. */
  synchronized boolean add(FeedDelivery delivery, Link from) {
    deliveries.add(delivery);
    bytes += OVERHEAD_BYTES + delivery.message().size();
    if (bounded && bytes >= CAPACITY_BYTES && paused != from) {
      paused = from;
      from.setReading(false);
    }
    return deliveries.size() == 1;
  }

  synchronized List<FeedDelivery> takeAll() {
    if (deliveries.isEmpty()) {
      return List.of();
    }
    List<FeedDelivery> taken = deliveries;
    deliveries = new ArrayList<>(taken.size());
    bytes = 0;
    resume();
    return taken;
  }

  /** Reads on regardless, for the finite rest that follows an unsubscribe. */
  synchronized void liftBound() {
    bounded = false;
    resume();
  }

  private void resume() {
    if (paused != null) {
      paused.setReading(true);
      paused = null;
    }
  }
}
