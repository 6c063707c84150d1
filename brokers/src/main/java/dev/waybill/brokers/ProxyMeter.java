package dev.waybill.brokers;

import dev.waybill.brokers.FaultProxy.Direction;
import dev.waybill.brokers.FaultProxy.Traffic;
import java.util.concurrent.atomic.AtomicLong;

/** Counts a proxy's traffic. Any thread may read it. */
final class ProxyMeter {
  private final AtomicLong connections = new AtomicLong();
  private final AtomicLong toServer = new AtomicLong();
  private final AtomicLong toClient = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();

  void connected() {
    connections.incrementAndGet();
  }

  void forwarded(Direction direction, int bytes) {
    (direction == Direction.TO_SERVER ? toServer : toClient).addAndGet(bytes);
  }

  void dropped(int bytes) {
    dropped.addAndGet(bytes);
  }

  Traffic read() {
    return new Traffic(connections.get(), toServer.get(), toClient.get(), dropped.get());
  }
}
