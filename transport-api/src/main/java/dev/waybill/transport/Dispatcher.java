package dev.waybill.transport;

import java.time.Duration;

/** Decides on which thread a delivery is handled. Only the fetching thread calls it. */
interface Dispatcher {
  void dispatch(Delivery delivery, int deliveryCount);

  /** Waits up to that long for a lane to run out of work, and returns whether all have. */
  boolean awaitIdle(Duration maxWait);

  /** Ends the threads, once they are idle. */
  void close();

  /** Handles on the fetching thread itself, which saves a hand-off for every message. */
  record Inline(Lane lane) implements Dispatcher {
    @Override
    public void dispatch(Delivery delivery, int deliveryCount) {
      lane.process(delivery, deliveryCount);
    }

    @Override
    public boolean awaitIdle(Duration maxWait) {
      return true;
    }

    @Override
    public void close() {}
  }
}
